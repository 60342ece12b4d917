package dev.roundtrip.runtime.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Settings;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DownloadTimeoutTest {
  private static final int SOCKET_BUFFER_BYTES = 16 * 1024;
  private static final byte[] LARGE = new byte[4 * 1024 * 1024];
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final Vertx vertx = Vertx.vertx();
  private final HttpServerOptions options =
      new HttpServerOptions()
          .setHttp2ClearTextEnabled(false)
          .setSendBufferSize(SOCKET_BUFFER_BYTES);
  private final Api api = new Api(vertx, Tokens.from(Settings.of(Map.of())));
  private final List<Socket> callers = new ArrayList<>();

  @AfterEach
  void stop() throws IOException {
    for (Socket caller : callers) {
      caller.close();
    }
    vertx.close().await();
  }

  @Test
  void aCallerWhoStopsReadingIsDroppedAtAnyPartButNotOneWithNothingToRead() throws IOException {
    CompletableFuture<Boolean> abandoned = new CompletableFuture<>();
    StreamedBody endless =
        new StreamedBody() {
          @Override
          public CompletableFuture<Part> next() {
            return completedFuture(new Part(Buffer.buffer(LARGE), false));
          }

          @Override
          public void abandon() {
            abandoned.complete(true);
          }
        };
    CompletableFuture<StreamedBody.Part> thought = new CompletableFuture<>();
    StreamedBody silent = () -> thought;
    StreamedBody last = () -> completedFuture(new StreamedBody.Part(Buffer.buffer(LARGE), true));
    api.get("/silent", Access.PUBLIC, request -> silent.asEvents().now());
    Map<String, CompletableFuture<Boolean>> dropped =
        Map.of(
            "/middle", serve("/middle", endless.asEvents()),
            "/last", serve("/last", last.asEvents()),
            "/whole", serve("/whole", Reply.of(200, "text/plain", LARGE)));
    api.open();
    // An hour passes between any two looks at this clock.
    AtomicLong hours = new AtomicLong();
    Port port =
        Port.open(
            vertx,
            options,
            "127.0.0.1",
            0,
            api,
            () -> Instant.EPOCH.plus(Duration.ofHours(hours.incrementAndGet())));

    Socket waiting = get(port.number(), "/silent");
    for (String path : dropped.keySet()) {
      get(port.number(), path);
    }

    assertThat(dropped)
        .allSatisfy((path, closed) -> assertThat(closed).as(path).succeedsWithin(PATIENCE));
    assertThat(abandoned).succeedsWithin(PATIENCE);
    thought.complete(new StreamedBody.Part(Buffer.buffer("At last"), true));
    assertThat(new String(waiting.getInputStream().readAllBytes(), US_ASCII)).contains("At last");
  }

  @Test
  void aCallerWhoReadsSlowlyGetsAllOfALargeAnswer() throws IOException {
    CompletableFuture<HttpConnection> connection = new CompletableFuture<>();
    CompletableFuture<Context> thread = new CompletableFuture<>();
    int port =
        vertx
            .createHttpServer(options)
            .requestHandler(
                request -> {
                  request.response().end(Buffer.buffer(LARGE));
                  thread.complete(Vertx.currentContext());
                  connection.complete(request.connection());
                })
            .listen(0, "127.0.0.1")
            .await()
            .actualPort();
    Socket caller = get(port, "/");
    DownloadTimeout timeout = new DownloadTimeout(connection.join());

    int eighth = LARGE.length / 8;
    for (int minute = 0; minute < 8; minute++) {
      Instant now = Instant.EPOCH.plus(Duration.ofMinutes(minute));
      Future.future(
              checked ->
                  thread
                      .join()
                      .runOnContext(
                          nothing -> {
                            timeout.check(now);
                            checked.complete();
                          }))
          .await();
      assertThat(caller.getInputStream().readNBytes(eighth)).hasSize(eighth);
    }
  }

  /** Completes when the server has closed the connection that asked for it. */
  private CompletableFuture<Boolean> serve(String path, Reply reply) {
    CompletableFuture<Boolean> closed = new CompletableFuture<>();
    api.get(
        path,
        Access.PUBLIC,
        request -> {
          request.http().connection().closeHandler(gone -> closed.complete(true));
          return reply.now();
        });
    return closed;
  }

  private Socket get(int port, String path) throws IOException {
    Socket caller = new Socket();
    callers.add(caller);
    caller.setReceiveBufferSize(SOCKET_BUFFER_BYTES);
    caller.setSoTimeout((int) PATIENCE.toMillis());
    caller.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    String request = "GET " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    caller.getOutputStream().write(request.getBytes(US_ASCII));
    return caller;
  }
}
