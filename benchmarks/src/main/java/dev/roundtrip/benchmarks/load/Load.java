package dev.roundtrip.benchmarks.load;

/**
 * How hard a server is pressed.
 *
 * @param level connections in a closed loop; calls a second in an open one
 */
public record Load(Loop loop, int level) {
  /** What decides when the next call is sent. */
  public enum Loop {
    /** Each connection sends when it has its answer. */
    CLOSED,
    /** The clock, whether or not earlier calls are answered. */
    OPEN;

    public String unit() {
      return this == CLOSED ? "at once" : "a second";
    }
  }

  @Override
  public String toString() {
    return level + " " + loop.unit();
  }
}
