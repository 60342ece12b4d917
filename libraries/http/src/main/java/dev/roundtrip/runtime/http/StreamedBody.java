package dev.roundtrip.runtime.http;

import io.vertx.core.buffer.Buffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * An answer's body that is sent as it comes. The next part is asked for only when the last has left
 * for the caller, so a caller who stops reading holds one part and no more.
 */
public interface StreamedBody {
  /** The media type of server-sent events. */
  String EVENTS = "text/event-stream";

  /** Some of the body, and whether it is the end. */
  record Part(Buffer bytes, boolean last) {}

  static boolean isEvents(@Nullable String contentType) {
    return contentType != null && contentType.startsWith(EVENTS);
  }

  /** A server-sent event, whose data is one line. */
  static Buffer event(Buffer data) {
    return Buffer.buffer("data: ").appendBuffer(data).appendString("\n\n");
  }

  static Buffer event(String name, Buffer data) {
    return Buffer.buffer("event: " + name + "\n").appendBuffer(event(data));
  }

  /** It must come in a bounded time. A failure breaks the connection. */
  CompletableFuture<Part> next();

  /** The caller has gone or has stopped reading, so no more will be asked for. */
  default void abandon() {}

  /** This body as a 200 of server-sent events, which no proxy should keep or hold back. */
  default Reply asEvents() {
    return new Reply(
        200, EVENTS, this, Map.of("Cache-Control", "no-store", "X-Accel-Buffering", "no"));
  }
}
