package dev.roundtrip.benchmarks.load;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;

/**
 * One HTTP request, with a JSON body.
 *
 * @param waits whether the answer should be held until the order has ended
 * @param mayBeRefused whether a 404 or a 409 is an answer too
 */
public record Call(
    HttpMethod method, String path, Buffer body, boolean waits, boolean mayBeRefused) {
  public static Call post(String path, String json) {
    return new Call(HttpMethod.POST, path, Buffer.buffer(json), false, false);
  }

  public static Call put(String path, String json) {
    return new Call(HttpMethod.PUT, path, Buffer.buffer(json), false, false);
  }

  public Call waiting() {
    return new Call(method, path, body, true, mayBeRefused);
  }

  public Call refusable() {
    return new Call(method, path, body, waits, true);
  }
}
