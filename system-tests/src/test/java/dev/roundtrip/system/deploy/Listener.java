package dev.roundtrip.system.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import dev.roundtrip.base.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** Stands on loopback for a system of the shop's: a webhook receiver, a collector or a registry. */
public final class Listener implements AutoCloseable {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Call(String path, Headers headers, byte[] body) {
    String text() {
      return new String(body, UTF_8);
    }

    public JsonNode json() {
      return Json.read(body, JsonNode.class);
    }
  }

  public record Answer(int status, String body) {}

  public final List<Call> taken = new CopyOnWriteArrayList<>();
  public final List<Call> refused = new CopyOnWriteArrayList<>();
  public volatile Function<Call, Answer> answer = call -> new Answer(200, "");
  private final HttpServer server;

  public Listener() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          Call call =
              new Call(
                  exchange.getRequestURI().toString(),
                  exchange.getRequestHeaders(),
                  exchange.getRequestBody().readAllBytes());
          Answer given = answer.apply(call);
          (given.status() == 200 ? taken : refused).add(call);
          exchange.sendResponseHeaders(given.status(), 0);
          exchange.getResponseBody().write(given.body().getBytes(UTF_8));
          exchange.close();
        });
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
