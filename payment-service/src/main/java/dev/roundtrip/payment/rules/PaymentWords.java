package dev.roundtrip.payment.rules;

import dev.roundtrip.avro.AmountReduced;
import dev.roundtrip.avro.AuthorisationReleased;
import dev.roundtrip.avro.Authorised;
import dev.roundtrip.avro.CaptureOverdue;
import dev.roundtrip.avro.ChargeAbandoned;
import dev.roundtrip.avro.ChargeStarted;
import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.LateChargeFound;
import dev.roundtrip.avro.NoLongerDue;
import dev.roundtrip.avro.NothingToCharge;
import dev.roundtrip.avro.NothingToRefund;
import dev.roundtrip.avro.PaymentAwaited;
import dev.roundtrip.avro.PaymentDue;
import dev.roundtrip.avro.PaymentFailed;
import dev.roundtrip.avro.RefundDelayed;
import dev.roundtrip.avro.RefundFailed;
import dev.roundtrip.avro.RefundRetried;
import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.avro.Refunded;
import dev.roundtrip.runtime.step.rules.Milestone;
import dev.roundtrip.runtime.step.rules.Vocabulary;
import dev.roundtrip.schemas.Context;
import org.apache.avro.specific.SpecificRecord;

/** The step's milestones as the events of the payments topic. */
public final class PaymentWords implements Vocabulary {
  @Override
  public SpecificRecord say(Milestone milestone, Context context, String settlement) {
    String paymentId = context.references().getOrDefault(Context.PAYMENT_ID, "");
    return switch (milestone) {
      case STARTED -> new ChargeStarted(paymentId);
      case DONE, TAKEN -> new Charged(paymentId, context.amount());
      case SKIPPED -> new NothingToCharge();
      case FAILED -> new PaymentFailed();
      case LATE_EFFECT_FOUND -> new LateChargeFound(paymentId, context.chargedAmount());
      case ABANDONED ->
          context.lapsesAt() == null
              ? new ChargeAbandoned()
              : new AuthorisationReleased(paymentId, context.amount());
      case UNDONE ->
          new Refunded(
              context.references().getOrDefault(Context.REFUND_ID, ""), context.chargedAmount());
      case UNDO_DELAYED -> new RefundDelayed();
      case UNDO_FAILED -> new RefundFailed();
      case UNDO_RETRIED -> new RefundRetried();
      case UNDO_SETTLED -> new RefundSettled(settlement, context.chargedAmount());
      case AWAITED -> new PaymentAwaited(paymentId);
      case SECURED -> new Authorised(paymentId, context.amount());
      case CAPTURE_OVERDUE -> new CaptureOverdue();
      case DUE -> new PaymentDue(context.amount());
      case NO_LONGER_DUE -> new NoLongerDue(context.amount());
      case REDUCED -> new AmountReduced(context.amount());
      case NOTHING_TO_UNDO -> new NothingToRefund();
      case CANCEL_REFUSED ->
          throw new IllegalStateException("this step's policy refuses no cancellation");
    };
  }
}
