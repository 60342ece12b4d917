package dev.roundtrip.runtime.http;

/**
 * How many bytes of large requests a server holds at once. Parsed, a body takes several times its
 * size until it is answered, so a limit on each request alone would not protect the heap.
 */
final class BodyBudget {
  /** A body up to this size is no larger than its connection's buffers, and is not counted. */
  static final int SMALL_BYTES = 4096;

  static final int MAX_BYTES = 16 * 1024 * 1024;

  private long held;

  /**
   * Raises one request's share, if there is room. A request that is alone always gets it, since a
   * route may take a file that is larger than the budget.
   */
  synchronized boolean raise(long from, long to) {
    boolean room = held == from || held - from + to <= MAX_BYTES;
    held += room ? to - from : 0;
    return room;
  }

  synchronized void release(long share) {
    held -= share;
  }
}
