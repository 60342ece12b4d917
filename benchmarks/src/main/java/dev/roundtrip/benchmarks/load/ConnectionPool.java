package dev.roundtrip.benchmarks.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import io.vertx.core.Future;
import io.vertx.core.http.HttpClientAgent;
import io.vertx.core.http.HttpClientConnection;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpConnectOptions;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Function;

/**
 * As many connections to one server as there are calls in flight, for one thread. Vert.x's own pool
 * searches all its connections for each call, which at thousands takes CPU from the server.
 */
public final class ConnectionPool {
  static final int NO_ANSWER = 0;
  static final Duration MAX_WAIT = Duration.ofSeconds(60);
  private static final String WAIT = "wait=" + MAX_WAIT.toSeconds();

  private final HttpClientAgent http;
  private final URI url;
  private final HttpConnectOptions server;
  private final Optional<String> authorization;
  private final Deque<HttpClientConnection> idle = new ArrayDeque<>();

  ConnectionPool(HttpClientAgent http, URI url, Optional<String> token) {
    boolean tls = url.getScheme().equals("https");
    int usualPort = tls ? 443 : 80;
    this.http = http;
    this.url = url;
    this.server =
        new HttpConnectOptions()
            .setHost(url.getHost())
            .setPort(url.getPort() < 0 ? usualPort : url.getPort())
            .setSsl(tls);
    this.authorization = token.map(value -> "Bearer " + value);
  }

  /** Gives the answer's status, or {@link #NO_ANSWER}. It never fails. */
  Future<Integer> send(LoadRequest call) {
    return send(call, answer -> answer.end().map(answer.statusCode())).otherwise(NO_ANSWER);
  }

  /** Gives the answer's JSON, and fails unless that is a success. */
  public Future<JsonNode> ask(LoadRequest call) {
    return send(
        call,
        answer ->
            answer
                .body()
                .expecting(body -> answer.statusCode() / 100 == 2)
                .map(body -> Json.read(body.getBytes(), JsonNode.class)));
  }

  private <T> Future<T> send(LoadRequest call, Function<HttpClientResponse, Future<T>> read) {
    return (idle.isEmpty() ? connect() : Future.succeededFuture(idle.pop()))
        .compose(
            connection ->
                connection
                    .request(
                        new RequestOptions()
                            .setMethod(call.method())
                            .setURI(url.getRawPath() + call.path()))
                    .compose(request -> exchange(request, call).compose(read))
                    .andThen(answer -> release(connection, answer.succeeded())));
  }

  private void release(HttpClientConnection connection, boolean sound) {
    if (sound) {
      idle.push(connection);
    } else {
      connection.close();
    }
  }

  private Future<HttpClientConnection> connect() {
    return http.connect(server)
        .onSuccess(
            connection ->
                connection
                    .exceptionHandler(countedAsNoAnswer -> {})
                    .closeHandler(closed -> idle.removeLastOccurrence(connection)));
  }

  private Future<HttpClientResponse> exchange(HttpClientRequest request, LoadRequest call) {
    request.putHeader(HttpHeaders.CONTENT_TYPE, "application/json");
    authorization.ifPresent(value -> request.putHeader(HttpHeaders.AUTHORIZATION, value));
    if (call.waits()) {
      request.putHeader("Prefer", WAIT);
    }
    return request.send(call.body());
  }
}
