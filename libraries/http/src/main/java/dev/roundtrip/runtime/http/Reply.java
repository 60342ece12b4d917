package dev.roundtrip.runtime.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.base.Json;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/**
 * An HTTP answer.
 *
 * @param body bytes to send as they are, a {@link StreamedBody}, or a value that becomes JSON on
 *     the HTTP thread
 */
public record Reply(int status, String contentType, Object body, Map<String, String> headers) {
  public static Reply ok(Object body) {
    return json(200, body);
  }

  public static Reply json(int status, Object body) {
    return new Reply(status, "application/json", body, Map.of());
  }

  public static Reply of(int status, String contentType, byte[] body) {
    return new Reply(status, contentType, body, Map.of());
  }

  public Reply with(String header, String value) {
    Map<String, String> all = new HashMap<>(headers);
    all.put(header, value);
    return new Reply(status, contentType, body, all);
  }

  /** For an endpoint that has its answer at once. */
  public CompletionStage<Reply> now() {
    return completedFuture(this);
  }

  public byte[] bytes() {
    return body instanceof byte[] bytes ? bytes : Json.bytes(body);
  }

  public void sendTo(HttpServerResponse response) {
    if (response.closed() || response.ended()) {
      if (body instanceof StreamedBody streamed) {
        streamed.abandon();
      }
      return;
    }
    headers.forEach(response::putHeader);
    response.setStatusCode(status).putHeader(HttpHeaders.CONTENT_TYPE, contentType);
    if (body instanceof StreamedBody streamed) {
      new BodyPump(streamed, response).start();
    } else {
      response.end(Buffer.buffer(bytes()));
    }
  }
}
