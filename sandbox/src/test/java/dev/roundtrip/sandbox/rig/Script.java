package dev.roundtrip.sandbox.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.Host;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** A provider that gives the answers it is handed, for those that the sandbox never gives. */
public final class Script implements AutoCloseable {
  private record Line(String request, int status, String json) {}

  private final Vertx vertx = Vertx.vertx();
  private final Queue<Line> lines = new ConcurrentLinkedQueue<>();
  private final List<String> surprises = new CopyOnWriteArrayList<>();
  private final List<Host> hosts = new ArrayList<>();
  private final HttpServer server;
  private volatile String lastBody = "";
  private volatile String lastUri = "";

  public Script() {
    server =
        vertx
            .createHttpServer()
            .requestHandler(
                request ->
                    request.bodyHandler(
                        body -> {
                          if (request.path().equals("/sandbox")) {
                            request.response().setStatusCode(404).end();
                            return;
                          }
                          lastBody = body.toString(UTF_8);
                          lastUri = URLDecoder.decode(request.uri(), UTF_8);
                          Line line = lines.poll();
                          String asked = request.method() + " " + request.path();
                          if (line == null || !line.request().equals(asked)) {
                            surprises.add(asked);
                            request.response().setStatusCode(500).end();
                          } else {
                            request.response().setStatusCode(line.status()).end(line.json());
                          }
                        }))
            .listen(0, "127.0.0.1")
            .await();
  }

  /** A host whose step calls this provider. */
  public Host host(String step, String... settings) {
    return host(Rig.settings(step, "http://127.0.0.1:" + server.actualPort(), settings));
  }

  /** A host that is closed with the script. */
  public Host host(Settings settings) {
    Host host = Host.listen(settings, 0);
    hosts.add(host);
    return host;
  }

  /** Expects this request next. Single quotes in the JSON stand for double ones. */
  public Script on(String request, int status, String json) {
    lines.add(new Line(request, status, json.replace('\'', '"')));
    return this;
  }

  /** Decoded. */
  public String lastUri() {
    return lastUri;
  }

  public String lastBody() {
    return lastBody;
  }

  @Override
  public void close() {
    hosts.forEach(Host::close);
    vertx.close().await();
    assertThat(surprises).as("requests that were not expected").isEmpty();
    assertThat(lines).as("requests that never came").isEmpty();
  }
}
