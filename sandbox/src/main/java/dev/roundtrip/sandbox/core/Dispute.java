package dev.roundtrip.sandbox.core;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** A chargeback. Its amount is withdrawn at once, and comes back only if the shop wins. */
public record Dispute(String id, long amount, Status status) {
  static final String ID_PREFIX = "dp_";

  /** Where a dispute stands. A loss can still turn into a win. */
  public enum Status {
    NEEDS_RESPONSE,
    WON,
    LOST;

    @JsonValue
    public String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public boolean barsRefunds() {
    return status != Status.WON;
  }
}
