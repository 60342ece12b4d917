package dev.roundtrip.runtime.step;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a provider shows of a payment or a label, apart from Roundtrip's own undos. All its text is
 * ids and short codes.
 *
 * @param taken the money that the payment has received, in minor units
 * @param refunds those that Roundtrip did not make or has forgotten, and that have not failed
 * @param scan the carrier's word for where the parcel is, once it has the parcel
 */
public record Facts(long taken, Set<Refund> refunds, Set<Dispute> disputes, @Nullable String scan) {
  public static final String IN_TRANSIT = "in_transit";
  public static final String DELIVERED = "delivered";
  public static final String RETURN_TO_SENDER = "return_to_sender";

  /**
   * A refund that somebody made at the provider, or that Roundtrip made and has forgotten.
   *
   * @param part the id of the part for which a forgotten one was made
   */
  public record Refund(String id, long amount, @Nullable String part) {
    public Refund(String id, long amount) {
      this(id, amount, null);
    }
  }

  /** A buyer's challenge to the payment. */
  public record Dispute(String id, long amount, Verdict verdict) {}

  /** How a dispute stands. */
  public enum Verdict {
    OPEN,
    WON,
    LOST
  }

  public static Facts ofPayment(long taken, Set<Refund> refunds, Set<Dispute> disputes) {
    return new Facts(taken, Set.copyOf(refunds), Set.copyOf(disputes), null);
  }

  public static Facts ofScan(String status) {
    return new Facts(0, Set.of(), Set.of(), status);
  }
}
