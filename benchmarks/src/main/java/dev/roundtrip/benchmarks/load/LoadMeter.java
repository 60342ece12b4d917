package dev.roundtrip.benchmarks.load;

import java.time.Duration;
import org.HdrHistogram.Histogram;

/**
 * Counts a run's answers. Times are nanoseconds since the run began.
 *
 * <p>Latency runs from when a call was due, and covers every call due in the window, however late
 * its answer: a server that stalls cannot hide the calls that it kept from being sent.
 */
final class LoadMeter {
  private static final double NANOS_A_MS = 1e6;
  private static final double NANOS_A_SECOND = 1e9;

  private final long opens;
  private final long closes;
  private final int round;
  private final Histogram latencies = new Histogram(3);
  private long answers;
  private long firstAnswerAt;
  private long lastRoundAt;
  private long refused;
  private long errors;

  /** Deep queues answer in waves, so the rate is taken over whole rounds of {@code round}. */
  LoadMeter(Duration leadIn, Duration window, int round) {
    this.opens = leadIn.toNanos();
    this.closes = opens + window.toNanos();
    this.round = round;
  }

  boolean over(long time) {
    return time >= closes;
  }

  void record(long due, long now, int status) {
    if (status == 429) {
      refused += inWindow(due) ? 1 : 0;
    } else if (status != 200) {
      errors++;
    } else {
      if (inWindow(due)) {
        latencies.recordValue(now - due);
      }
      if (inWindow(now)) {
        firstAnswerAt = answers == 0 ? now : firstAnswerAt;
        lastRoundAt = answers % round == 0 ? now : lastRoundAt;
        answers++;
      }
    }
  }

  private boolean inWindow(long time) {
    return time >= opens && time < closes;
  }

  Figures figures(double driverCpu) {
    long rounds = (answers - 1) / round;
    // Rounds that fill less than half the window were followed by a stall, which must count.
    boolean steady = lastRoundAt - firstAnswerAt > (closes - opens) / 2;
    return new Figures(
        steady
            ? NANOS_A_SECOND * rounds * round / (lastRoundAt - firstAnswerAt)
            : NANOS_A_SECOND * answers / (closes - opens),
        latencies.getValueAtPercentile(50) / NANOS_A_MS,
        latencies.getValueAtPercentile(99) / NANOS_A_MS,
        latencies.getMaxValue() / NANOS_A_MS,
        refused,
        errors,
        driverCpu);
  }
}
