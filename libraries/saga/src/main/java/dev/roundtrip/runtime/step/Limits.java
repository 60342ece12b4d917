package dev.roundtrip.runtime.step;

/**
 * What a provider can bear.
 *
 * @param callsPerSecond to any one of its endpoints, from all instances together
 * @param callsInFlight from each instance
 */
public record Limits(int callsPerSecond, int callsInFlight) {
  public static final Limits NONE = new Limits(Integer.MAX_VALUE, Integer.MAX_VALUE);
}
