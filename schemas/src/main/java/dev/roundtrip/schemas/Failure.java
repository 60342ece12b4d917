package dev.roundtrip.schemas;

import org.jspecify.annotations.Nullable;

/**
 * Why an order began to unwind.
 *
 * @param reason one of the constants here, or a shop's own
 * @param code the provider's own short code, or the SKU that was short
 */
public record Failure(String step, String reason, @Nullable String code) {
  public static final String OUT_OF_STOCK = "OUT_OF_STOCK";
  public static final String UNKNOWN_SKU = "UNKNOWN_SKU";
  public static final String DECLINED = "DECLINED";
  public static final String REFUSED = "REFUSED";
  public static final String TIMED_OUT = "TIMED_OUT";
  public static final String HOLD_EXPIRED = "HOLD_EXPIRED";
  public static final String NOT_PAID = "NOT_PAID";
  public static final String CANCELLED = "CANCELLED";

  /** Why a change fails that came too late for a parcel. */
  public static final String PARCEL_GONE = "PARCEL_GONE";

  /** The code of a label that is refused because only the shop can make it. */
  public static final String OWN_LABEL_NEEDED = "own_label_needed";

  /**
   * The code of an effect that is refused because a restore has forgotten one that it would repeat.
   */
  public static final String DONE_BEFORE = "done_before_restore";

  public static Failure of(String step, String reason) {
    return new Failure(step, reason, null);
  }

  public boolean cancellation() {
    return step.equals(Route.ORDER) && reason.equals(CANCELLED);
  }
}
