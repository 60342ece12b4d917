package dev.roundtrip.qa.costs;

import java.time.Duration;
import java.time.Instant;

/** The ledger counts by quarters of an hour, because every zone's hours and days begin on one. */
public final class Quarters {
  private static final long MILLIS = Duration.ofMinutes(15).toMillis();

  private Quarters() {}

  public static Instant startOf(Instant time) {
    return Instant.ofEpochMilli(Math.floorDiv(time.toEpochMilli(), MILLIS) * MILLIS);
  }

  /** The first boundary that is not before the time. */
  public static Instant upTo(Instant time) {
    return startOf(time.plusMillis(MILLIS - 1));
  }
}
