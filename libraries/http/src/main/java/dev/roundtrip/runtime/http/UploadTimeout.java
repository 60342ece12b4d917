package dev.roundtrip.runtime.http;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Hangs up on one connection's caller, whose body has stalled or only trickles, so that it cannot
 * keep its room.
 */
final class UploadTimeout {
  private static final Duration WINDOW = Duration.ofSeconds(10);
  private static final int MIN_BYTES_A_WINDOW = 100_000;
  private static final Reply TOO_SLOW =
      new Problem(
              408,
              "The body came too slowly, and nothing was done. Send it again, at 10 KB a second or more.")
          .reply()
          .with("Connection", "close");

  /** What had arrived when the upload's current window began. */
  private record Window(Instant start, long bytesBefore) {}

  private @Nullable HttpServerRequest latest;
  private @Nullable Window window;

  void watch(HttpServerRequest request) {
    latest = request;
    window = null;
  }

  void check(Instant now) {
    HttpServerRequest request = latest;
    if (request == null || request.isEnded() || !hasBody(request)) {
      latest = null;
    } else if (window == null) {
      window = new Window(now, 0);
    } else if (now.isAfter(window.start().plus(WINDOW))) {
      if (request.bytesRead() - window.bytesBefore() < MIN_BYTES_A_WINDOW) {
        hangUp(request);
      }
      window = new Window(now, request.bytesRead());
    }
  }

  private void hangUp(HttpServerRequest request) {
    latest = null;
    if (!request.response().headWritten()) {
      TOO_SLOW.sendTo(request.response());
    }
    request.connection().close();
  }

  private static boolean hasBody(HttpServerRequest request) {
    return request.getHeader(HttpHeaders.CONTENT_LENGTH) != null
        || request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null;
  }
}
