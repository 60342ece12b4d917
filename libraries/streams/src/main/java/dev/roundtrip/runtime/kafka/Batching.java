package dev.roundtrip.runtime.kafka;

import java.time.Duration;

/**
 * Decides how long a small batch lingers before it is committed.
 *
 * <p>A transaction costs as much as a dozen orders do. If every service commits whatever it has,
 * the orders in flight split into many small groups, and all of them queue behind each other's
 * commits. So a batch that is much smaller than the recent ones lingers until more work joins it,
 * and the larger those were, the longer. A batch also lingers while its worker knows that more is
 * due. A lone order never waits.
 */
final class Batching {
  private static final long MAX_LINGER_NANOS = Duration.ofMillis(60).toNanos();
  private static final long LINGER_FOR_EACH_NANOS = Duration.ofMillis(3).toNanos();
  private static final long MEMORY_NANOS = Duration.ofMillis(500).toNanos();

  /** What is due is waited for this long after the last commit, at most. */
  private static final long MAX_DUE_NANOS = Duration.ofMillis(100).toNanos();

  /** A batch of this size repays its commit, whatever is due. */
  private static final long WORTH_A_COMMIT = 24;

  /** A batch is large enough at this share of the recent ones, less what is mere chance. */
  private static final double ENOUGH = 0.7;

  private static final long CHANCE = 2;
  private static final double FADE = 0.8;

  private double recentBatch;
  private long lastCommit;
  private long waitingSince;
  private boolean waiting;

  /** How long the thread may sleep, at most {@code usual}. Zero means that a batch is due. */
  Duration untilCommit(int batch, boolean moreIsDue, long now, Duration usual) {
    if (batch == 0) {
      return usual;
    }
    if (!waiting) {
      waiting = true;
      waitingSince = now;
    }
    long left = lingerLeft(batch, now);
    if (moreIsDue && batch < WORTH_A_COMMIT) {
      left = Math.max(left, lastCommit + MAX_DUE_NANOS - now);
    }
    return left <= 0
        ? Duration.ZERO
        : Duration.ofMillis(Math.min(usual.toMillis(), left / 1_000_000) + 1);
  }

  private long lingerLeft(int batch, long now) {
    if (batch >= recentBatch * ENOUGH - CHANCE || now - lastCommit > MEMORY_NANOS) {
      return 0;
    }
    long linger = Math.min((long) ((recentBatch - 1) * LINGER_FOR_EACH_NANOS), MAX_LINGER_NANOS);
    return waitingSince + linger - now;
  }

  void committed(int batch, long now) {
    recentBatch = now - lastCommit > MEMORY_NANOS ? batch : Math.max(batch, recentBatch * FADE);
    lastCommit = now;
    waiting = false;
  }
}
