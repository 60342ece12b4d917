package dev.roundtrip.runtime.http;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;

/**
 * One thread's connections, whose callers must keep sending and reading. One timer on that thread
 * looks at them all, since a timer or a lock for each request would cost more than most requests
 * do.
 */
final class Connections {
  private static final Duration CHECK_EVERY = Duration.ofMillis(500);

  private record Timeouts(UploadTimeout upload, DownloadTimeout download) {}

  private final Map<HttpConnection, Timeouts> open = new HashMap<>();

  /** Called on the thread, as all of its methods are. */
  Connections(Vertx vertx, InstantSource clock) {
    vertx.setPeriodic(CHECK_EVERY.toMillis(), timer -> checkAll(clock.instant()));
  }

  void add(HttpConnection connection) {
    open.put(connection, new Timeouts(new UploadTimeout(), new DownloadTimeout(connection)));
  }

  void watch(HttpServerRequest request) {
    requireNonNull(open.get(request.connection())).upload().watch(request);
  }

  private void checkAll(Instant now) {
    open.values().removeIf(timeouts -> timeouts.download().closed());
    for (Timeouts timeouts : open.values()) {
      timeouts.upload().check(now);
      timeouts.download().check(now);
    }
  }
}
