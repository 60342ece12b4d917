package dev.roundtrip.runtime.step;

/** The most calls that one instance starts in a second, and has in flight at once. */
public record Limits(int callsPerSecond, int callsInFlight) {
  public static final Limits NONE = new Limits(Integer.MAX_VALUE, Integer.MAX_VALUE);
}
