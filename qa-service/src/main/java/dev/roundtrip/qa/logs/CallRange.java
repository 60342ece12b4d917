package dev.roundtrip.qa.logs;

/**
 * How many calls one question can have needed, when each asking may have come somewhat later than
 * the log says. Calls are fewest if each is made as late as it can be, and most if as early.
 */
final class CallRange {
  private long fewest;
  private long most;
  private long lateExpiry = Long.MIN_VALUE;
  private long earlyExpiry = Long.MIN_VALUE;

  /** Takes the askings in order. All three values are in milliseconds. */
  void add(long earliest, long leeway, long lifetime) {
    long latest = earliest + leeway;
    if (earliest >= lateExpiry || lifetime == 0) {
      fewest++;
      lateExpiry = latest + lifetime;
    }
    if (latest >= earlyExpiry) {
      most++;
      earlyExpiry = Math.max(earliest, earlyExpiry) + lifetime;
    }
  }

  long fewest() {
    return fewest;
  }

  long most() {
    return most;
  }
}
