package dev.roundtrip.benchmarks.load;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;

/**
 * One HTTP request, with a JSON body.
 *
 * @param waits whether the answer should be held until the order has ended
 * @param mayBeRefused whether a 404 or a 409 is an answer too
 */
public record LoadRequest(
    HttpMethod method, String path, Buffer body, boolean waits, boolean mayBeRefused) {
  public static LoadRequest get(String path) {
    return new LoadRequest(HttpMethod.GET, path, Buffer.buffer(), false, false);
  }

  public static LoadRequest post(String path, String json) {
    return new LoadRequest(HttpMethod.POST, path, Buffer.buffer(json), false, false);
  }

  public static LoadRequest put(String path, String json) {
    return new LoadRequest(HttpMethod.PUT, path, Buffer.buffer(json), false, false);
  }

  public LoadRequest waiting() {
    return new LoadRequest(method, path, body, true, mayBeRefused);
  }

  public LoadRequest refusable() {
    return new LoadRequest(method, path, body, waits, true);
  }
}
