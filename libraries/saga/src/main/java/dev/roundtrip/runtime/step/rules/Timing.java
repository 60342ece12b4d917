package dev.roundtrip.runtime.step.rules;

import java.time.Duration;

/**
 * A step's clocks.
 *
 * @param deadline from the first call until the step gives up
 * @param timeout the longest that one call may take
 * @param overdue from the start of an undo or a doubt until a person is told that it has not ended
 */
public record Timing(Duration deadline, Duration timeout, Duration overdue) {
  /** How long an undo may hold up the step before. */
  static final Duration UNDO_PATIENCE = Duration.ofSeconds(3);

  /** How long an effect that cannot be barred is watched for. */
  static final Duration WATCH = Duration.ofDays(30);

  private static final Duration MAX_GRACE = Duration.ofSeconds(5);

  /** After our own downtime, the time to look and try once more before a deadline applies. */
  Duration grace() {
    return shorter(deadline, MAX_GRACE);
  }

  /** An undo is up to three requests in a row, which go on after we have stopped waiting for it. */
  Duration longestUndo() {
    return timeout.multipliedBy(3);
  }

  /** A forward call is not awaited past the deadline, so that the doubt can be cleared at once. */
  public Duration timeoutOf(Operation operation) {
    return operation.forward() ? shorter(deadline, timeout) : timeout;
  }

  private static Duration shorter(Duration one, Duration other) {
    return one.compareTo(other) < 0 ? one : other;
  }
}
