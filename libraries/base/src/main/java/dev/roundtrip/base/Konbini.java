package dev.roundtrip.base;

import java.time.Duration;
import java.time.Instant;

/** Paying at the till of a Japanese convenience store, as Stripe and the sandbox offer it. */
public final class Konbini {
  private static final long MIN_YEN = 120;
  private static final long MAX_YEN = 300_000;
  private static final Duration TIME_TO_REACH_A_STORE = Duration.ofHours(1);

  private Konbini() {}

  public static boolean takes(long amount, String currency) {
    return currency.equals("JPY") && amount >= MIN_YEN && amount <= MAX_YEN;
  }

  /** Whether a buyer who starts now can be expected to have paid by then. */
  public static boolean fits(Instant now, Instant payBy) {
    return !now.plus(TIME_TO_REACH_A_STORE).isAfter(payBy);
  }
}
