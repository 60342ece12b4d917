package dev.roundtrip.runtime.provider;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;

/** Reads an outside server's answer up to a limit. Vert.x's own {@code body()} has none. */
public final class AnswerBody {
  private AnswerBody() {}

  /** Past the limit it fails at once, as {@code answer_too_large}. Then reset the request. */
  public static Future<Buffer> read(HttpClientResponse response, int maxBytes) {
    Promise<Buffer> whole = Promise.promise();
    Buffer body = Buffer.buffer();
    response
        .handler(
            part -> {
              if (body.length() + part.length() > maxBytes) {
                whole.tryFail(Trouble.unknown("answer_too_large"));
              } else {
                body.appendBuffer(part);
              }
            })
        .end()
        .onComplete(end -> whole.tryComplete(body), whole::tryFail);
    return whole.future();
  }
}
