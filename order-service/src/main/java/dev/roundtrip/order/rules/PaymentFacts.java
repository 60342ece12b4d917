package dev.roundtrip.order.rules;

import dev.roundtrip.avro.DisputeLost;
import dev.roundtrip.avro.DisputeOpened;
import dev.roundtrip.avro.DisputeWon;
import dev.roundtrip.avro.FoundRefundFailed;
import dev.roundtrip.avro.RefundFound;
import dev.roundtrip.avro.SurplusSettled;
import dev.roundtrip.schemas.Standing;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What payment has said of an order's money, other than in the series of a change.
 *
 * @param charged absent if it was the order's amount, or nothing has been charged
 * @param wholeRefund likewise, what the checkout's series gave back
 * @param byHand the refunds that were made at the provider, and have not failed
 * @param disputes the amounts of those that are open or lost, by id
 * @param disputeOpen whether one has been neither won nor settled
 */
public record PaymentFacts(
    @Nullable Long charged,
    @Nullable Long wholeRefund,
    long byHand,
    Map<String, Long> disputes,
    boolean disputeOpen) {
  static final PaymentFacts NONE = new PaymentFacts(null, null, 0, Map.of(), false);

  long disputed() {
    return disputes.values().stream().mapToLong(Long::longValue).sum();
  }

  PaymentFacts afterCheckout(TimelineEntry entry, Fact fact) {
    if (entry.reportsCharge()) {
      return new PaymentFacts(fact.number(), wholeRefund, byHand, disputes, disputeOpen);
    }
    return entry.reportsRefund()
        ? new PaymentFacts(charged, fact.number(), byHand, disputes, disputeOpen)
        : this;
  }

  /** Takes in an event about {@link Part#PROVIDER}. */
  PaymentFacts afterFinding(TimelineEntry entry, Fact fact) {
    long paid = 0;
    Map<String, Long> held = new TreeMap<>(disputes);
    if (entry.is(RefundFound.class) || entry.is(SurplusSettled.class)) {
      paid = fact.number();
    } else if (entry.is(FoundRefundFailed.class)) {
      paid = -fact.number();
    } else if (entry.is(DisputeOpened.class) || entry.is(DisputeLost.class)) {
      held.put(fact.word(), fact.number());
    } else if (entry.is(DisputeWon.class)) {
      held.remove(fact.word());
    }
    boolean open =
        Standing.DISPUTED.equals(entry.trouble()) || Standing.DISPUTE_LOST.equals(entry.trouble());
    return new PaymentFacts(charged, wholeRefund, byHand + paid, held, open);
  }
}
