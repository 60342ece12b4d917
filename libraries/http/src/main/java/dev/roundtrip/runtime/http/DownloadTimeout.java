package dev.roundtrip.runtime.http;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundBuffer;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.impl.ConnectionBase;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Hangs up on one connection's caller, who has stopped reading, so that the answer's memory is
 * freed. A caller who reads slowly, or who has nothing to read yet, may take any time.
 *
 * <p>It goes beneath Vert.x, which shows no progress within a write, and whose own close waits for
 * the caller to read all. It assumes that Netty counts what has left of the first waiting message,
 * and that closing the handler's context drops the rest.
 */
final class DownloadTimeout {
  private static final Duration MAX_STALL = Duration.ofSeconds(30);

  private final ChannelHandlerContext netty;
  private @Nullable Object waiting;
  private long bytesSent;
  private Instant since = Instant.EPOCH;

  DownloadTimeout(HttpConnection connection) {
    this.netty = ((ConnectionBase) connection).channelHandlerContext();
  }

  boolean closed() {
    return !netty.channel().isOpen();
  }

  /** Called on the connection's thread. */
  @SuppressWarnings("ReferenceEquality") // Another message with equal bytes is progress.
  void check(Instant now) {
    ChannelOutboundBuffer unsent = netty.channel().unsafe().outboundBuffer();
    if (unsent == null || unsent.isEmpty()) {
      waiting = null;
    } else if (unsent.current() != waiting || unsent.currentProgress() != bytesSent) {
      waiting = unsent.current();
      bytesSent = unsent.currentProgress();
      since = now;
    } else if (now.isAfter(since.plus(MAX_STALL))) {
      var unused = netty.close();
    }
  }
}
