package dev.roundtrip.runtime.kafka;

import java.time.Duration;

/**
 * Decides how long a small batch lingers before it is committed.
 *
 * <p>A transaction costs as much as a dozen orders do. If every service commits whatever it has,
 * the orders in flight split into many small groups, and all of them queue behind each other's
 * commits. So a batch that is much smaller than the recent ones lingers until more work joins it,
 * and the larger those were, the longer. A lone order never waits.
 */
final class Batching {
  private static final long MAX_LINGER_NANOS = Duration.ofMillis(60).toNanos();
  private static final long LINGER_FOR_EACH_NANOS = Duration.ofMillis(3).toNanos();
  private static final long MEMORY_NANOS = Duration.ofMillis(500).toNanos();
  private static final double ENOUGH = 0.7;
  private static final double FADE = 0.9;

  private double recentBatch;
  private long lastCommit;
  private long waitingSince;
  private boolean waiting;

  /** How long the thread may sleep, at most {@code usual}. Zero means that a batch is due. */
  Duration untilCommit(int batch, long now, Duration usual) {
    if (batch == 0) {
      return usual;
    }
    if (!waiting) {
      waiting = true;
      waitingSince = now;
    }
    long linger = Math.min((long) ((recentBatch - 1) * LINGER_FOR_EACH_NANOS), MAX_LINGER_NANOS);
    long left = waitingSince + linger - now;
    boolean due = left <= 0 || batch >= recentBatch * ENOUGH || now - lastCommit > MEMORY_NANOS;
    return due
        ? Duration.ZERO
        : Duration.ofMillis(Math.min(usual.toMillis(), left / 1_000_000) + 1);
  }

  void committed(int batch, long now) {
    recentBatch = now - lastCommit > MEMORY_NANOS ? batch : Math.max(batch, recentBatch * FADE);
    lastCommit = now;
    waiting = false;
  }
}
