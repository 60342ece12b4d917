package dev.roundtrip.runtime.http;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Hangs up on a caller whose body has stalled or only trickles, so that it cannot keep its room.
 * One timer looks at all uploads, since a timer for each would cost more than most requests do.
 */
final class UploadTimeout {
  private static final Duration WINDOW = Duration.ofSeconds(10);
  private static final int MIN_BYTES_A_WINDOW = 100_000;
  private static final Duration CHECK_EVERY = Duration.ofMillis(500);
  private static final Reply TOO_SLOW =
      new Problem(
              408,
              "The body came too slowly, and nothing was done. Send it again, at 10 KB a second or more.")
          .reply()
          .with("Connection", "close");

  /** What had arrived when an upload's current window began. */
  private record Window(Context thread, long startNanos, long bytesBefore) {}

  private final Map<HttpServerRequest, Window> uploads = new ConcurrentHashMap<>();

  UploadTimeout(Vertx vertx) {
    vertx.setPeriodic(CHECK_EVERY.toMillis(), timer -> checkAll());
  }

  /** Called on the request's thread, before any of its body is read. */
  void watch(HttpServerRequest request) {
    if (request.getHeader(HttpHeaders.CONTENT_LENGTH) != null
        || request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null) {
      uploads.put(
          request, new Window(requireNonNull(Vertx.currentContext()), System.nanoTime(), 0));
      request.end().onComplete(done -> uploads.remove(request));
    }
  }

  private void checkAll() {
    uploads.forEach(
        (request, window) -> {
          if (System.nanoTime() - window.startNanos() >= WINDOW.toNanos()) {
            window.thread().runOnContext(nothing -> check(request, window));
          }
        });
  }

  private void check(HttpServerRequest request, Window window) {
    if (request.bytesRead() - window.bytesBefore() >= MIN_BYTES_A_WINDOW) {
      uploads.replace(
          request, window, new Window(window.thread(), System.nanoTime(), request.bytesRead()));
    } else if (uploads.remove(request, window)) {
      if (!request.response().headWritten()) {
        TOO_SLOW.sendTo(request.response());
      }
      request.connection().close();
    }
  }
}
