package dev.roundtrip.audit.books;

import dev.roundtrip.avro.Authorised;
import dev.roundtrip.avro.ChargeStarted;
import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.LateChargeFound;
import dev.roundtrip.avro.PaymentAwaited;
import dev.roundtrip.avro.PaymentDue;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.avro.RefundDelayed;
import dev.roundtrip.avro.RefundFailed;
import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.avro.Refunded;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** The money that one order was promised, took and gave back. */
final class PaymentLedger {
  /** The events about money whose meaning this class takes into account. */
  private static final Set<String> KNOWN =
      Set.of(
          "ChargeStarted",
          "Charged",
          "NothingToCharge",
          "PaymentFailed",
          "LateChargeFound",
          "ChargeAbandoned",
          "Refunded",
          "RefundDelayed",
          "RefundFailed",
          "RefundRetried",
          "RefundSettled",
          "RetryRequested",
          "SettleRequested",
          "PaymentAwaited",
          "PaymentRecorded",
          "PaymentDue",
          "NoLongerDue",
          "Authorised",
          "AuthorisationReleased",
          "CaptureRequested",
          "CaptureOverdue");

  /** One movement of money, with the provider's id for it or a person's reference. */
  record Sum(AuditedEvent entry, String reference, long amount) {}

  final List<Sum> charges = new ArrayList<>();
  final List<Sum> refunds = new ArrayList<>();

  /** Repaid by a person, outside the provider. */
  final List<Sum> settlements = new ArrayList<>();

  /** When the payment was created at the provider. */
  @Nullable AuditedEvent started;

  /** The authorisation or the amount due on which the order went on, whatever became of it. */
  @Nullable Sum promise;

  /** Whether payment has let go of that promise, or is about to. */
  boolean givenUp;

  /** Payment's word for money that a person recorded, while no record is known for it. */
  @Nullable AuditedEvent unrecorded;

  /**
   * How many more records there are than words of payment for them. The two topics overtake each
   * other.
   */
  private int recordsUnheard;

  private boolean awaited;
  private boolean closed;

  /** Whether the event may move money in a way that these books would miss. */
  static boolean cannotRead(Event event) {
    boolean aboutMoney =
        event.step().equals(Route.PAYMENT)
            || Route.PAYMENT.equals(event.addressedTo())
            || (event.body() != null && event.body().getSchema().getField("amount") != null);
    return aboutMoney && !KNOWN.contains(event.type());
  }

  void record(AuditedEvent entry) {
    Event event = entry.event();
    Object body = event.body();
    if (event.step().equals(Route.PAYMENT)) {
      awaited = body instanceof PaymentAwaited;
      closed = event.standing() == Standing.CLOSED;
      givenUp |= event.signal() == Signal.GAVE_UP;
    }
    if (body instanceof ChargeStarted || body instanceof PaymentAwaited) {
      started = entry;
    } else if (body instanceof Authorised authorised) {
      promise = new Sum(entry, authorised.getPaymentId(), authorised.getAmount());
    } else if (body instanceof PaymentDue due) {
      promise = new Sum(entry, "", due.getAmount());
    } else if (body instanceof PaymentRecorded recorded) {
      if (recordsUnheard++ >= 0) {
        charges.add(new Sum(entry, recorded.getReference(), event.context().amount()));
      }
      unrecorded = null;
    } else if (body instanceof Charged charged) {
      charge(entry, charged.getPaymentId(), charged.getAmount());
    } else if (body instanceof LateChargeFound late) {
      charge(entry, late.getPaymentId(), late.getAmount());
    } else if (body instanceof Refunded refund) {
      refunds.add(new Sum(entry, refund.getRefundId(), refund.getAmount()));
    } else if (body instanceof RefundSettled settled) {
      settlements.add(new Sum(entry, settled.getReference(), settled.getAmount()));
    } else if ((body instanceof RefundFailed || body instanceof RefundDelayed)
        && !refunds.isEmpty()) {
      // The provider took the refund back, so the money is owed again, or another refund is
      // pending.
      refunds.remove(refunds.size() - 1);
    }
  }

  /** Money that a person recorded counts from its record, and payment only repeats it. */
  private void charge(AuditedEvent entry, String paymentId, long amount) {
    Context context = entry.event().context();
    if (!context.mode().manual()) {
      charges.add(new Sum(entry, paymentId, amount));
    } else if (recordsUnheard-- > 0) {
      Sum recorded = charges.remove(charges.size() - 1);
      charges.add(new Sum(recorded.entry(), recorded.reference(), amount));
    } else {
      unrecorded = charges.isEmpty() ? entry : null;
      charges.add(
          new Sum(entry, context.references().getOrDefault(Context.PAYMENT_REFERENCE, ""), amount));
    }
  }

  boolean recordUnheard() {
    return recordsUnheard > 0;
  }

  boolean awaited() {
    return awaited && charges.isEmpty();
  }

  /** What is held on the buyer's card, and neither captured nor released. */
  long authorised() {
    return promised(Authorised.class);
  }

  long due() {
    return promised(PaymentDue.class);
  }

  private long promised(Class<? extends SpecificRecord> how) {
    return promise != null && promise.entry().event().is(how) && charges.isEmpty() && !closed
        ? promise.amount()
        : 0;
  }

  long charged() {
    return total(charges);
  }

  long repaid() {
    return total(refunds) + total(settlements);
  }

  long kept() {
    return charged() - repaid();
  }

  static long total(List<Sum> sums) {
    long total = 0;
    for (Sum sum : sums) {
      total += sum.amount();
    }
    return total;
  }

  static Sum last(List<Sum> sums) {
    return sums.get(sums.size() - 1);
  }
}
