package dev.roundtrip.audit.books;

import dev.roundtrip.avro.AmountReduced;
import dev.roundtrip.avro.Authorised;
import dev.roundtrip.avro.ChargeStarted;
import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.DisputeLost;
import dev.roundtrip.avro.DisputeOpened;
import dev.roundtrip.avro.DisputeWon;
import dev.roundtrip.avro.FoundRefundFailed;
import dev.roundtrip.avro.LateChargeFound;
import dev.roundtrip.avro.LinesCancelled;
import dev.roundtrip.avro.PaymentAwaited;
import dev.roundtrip.avro.PaymentDue;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.avro.RefundDelayed;
import dev.roundtrip.avro.RefundFailed;
import dev.roundtrip.avro.RefundFound;
import dev.roundtrip.avro.RefundRequested;
import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.avro.Refunded;
import dev.roundtrip.avro.ReturnReceived;
import dev.roundtrip.avro.SurplusSettled;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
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
          "CaptureOverdue",
          "RefundRequested",
          "LinesCancelled",
          "ReturnReceived",
          "AmountReduced",
          "NothingToRefund",
          "RefundFound",
          "FoundRefundFailed",
          "DisputeOpened",
          "DisputeWon",
          "DisputeLost",
          "DisputeSettled",
          "SurplusSettled");

  /** One movement of money, with the provider's id for it or a person's reference. */
  record Sum(AuditedEvent entry, String reference, long amount) {
    boolean isFor(@Nullable Part part) {
      return Objects.equals(entry.event().part(), part);
    }
  }

  final List<Sum> charges = new ArrayList<>();
  final List<Sum> refunds = new ArrayList<>();

  /** Repaid by a person, outside the provider. */
  final List<Sum> settlements = new ArrayList<>();

  /** Taken off what was to be captured, or was due. */
  final List<Sum> reductions = new ArrayList<>();

  /** Those that are open or lost. */
  final List<Sum> disputes = new ArrayList<>();

  /** Words about a refund by hand that contradict what was said of it before. */
  final List<AuditedEvent> contradictions = new ArrayList<>();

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

  /** What the parts so far are to give back. */
  private long claimed;

  private boolean awaited;
  private boolean closed;

  private final long amount;

  PaymentLedger(long amount) {
    this.amount = amount;
  }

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
    Part part = event.part();
    if (part != null) {
      recordForPart(entry, part);
      return;
    }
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
        charges.add(new Sum(entry, recorded.getReference(), amount - claimed));
      }
      unrecorded = null;
    } else if (body instanceof Charged charged) {
      charge(entry, charged.getPaymentId(), charged.getAmount());
    } else if (body instanceof LateChargeFound late) {
      charge(entry, late.getPaymentId(), late.getAmount());
    } else if (body instanceof RefundFailed || body instanceof RefundDelayed) {
      // The provider took the refund back, so the money is owed again, or another refund is
      // pending.
      refunds.stream()
          .filter(refund -> refund.isFor(null))
          .reduce((earlier, later) -> later)
          .ifPresent(refunds::remove);
    } else {
      recordRepayment(entry);
    }
  }

  private void recordRepayment(AuditedEvent entry) {
    Object body = entry.event().body();
    if (body instanceof Refunded refund) {
      refunds.add(new Sum(entry, refund.getRefundId(), refund.getAmount()));
    } else if (body instanceof RefundSettled settled) {
      settlements.add(new Sum(entry, settled.getReference(), settled.getAmount()));
    }
  }

  private void recordForPart(AuditedEvent entry, Part part) {
    Object body = entry.event().body();
    if (part.equals(Part.PROVIDER)) {
      recordFact(entry);
    } else if (body instanceof RefundRequested
        || body instanceof LinesCancelled
        || body instanceof ReturnReceived) {
      claimed += entry.event().context().amount();
    } else if (body instanceof AmountReduced reduced) {
      reductions.add(new Sum(entry, "", reduced.getAmount()));
    } else if (body instanceof RefundFailed || body instanceof RefundDelayed) {
      List.of(refunds, settlements, reductions)
          .forEach(sums -> sums.removeIf(sum -> sum.isFor(part)));
    } else {
      recordRepayment(entry);
    }
  }

  /** What payment found at the provider. */
  private void recordFact(AuditedEvent entry) {
    Object body = entry.event().body();
    if (body instanceof RefundFound found) {
      if (forget(refunds, found.getRefundId())) {
        contradictions.add(entry);
      }
      refunds.add(new Sum(entry, found.getRefundId(), found.getAmount()));
    } else if (body instanceof FoundRefundFailed failed) {
      if (!forget(refunds, failed.getRefundId())) {
        contradictions.add(entry);
      }
    } else if (body instanceof DisputeOpened opened) {
      dispute(new Sum(entry, opened.getDisputeId(), opened.getAmount()));
    } else if (body instanceof DisputeLost lost) {
      dispute(new Sum(entry, lost.getDisputeId(), lost.getAmount()));
    } else if (body instanceof DisputeWon won) {
      forget(disputes, won.getDisputeId());
    } else if (body instanceof SurplusSettled settled) {
      settlements.add(new Sum(entry, settled.getReference(), settled.getAmount()));
    }
  }

  private void dispute(Sum dispute) {
    forget(disputes, dispute.reference());
    disputes.add(dispute);
  }

  private static boolean forget(List<Sum> sums, String reference) {
    return sums.removeIf(sum -> sum.isFor(Part.PROVIDER) && sum.reference().equals(reference));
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
        ? promise.amount() - total(reductions)
        : 0;
  }

  long charged() {
    return total(charges);
  }

  long repaid() {
    return total(refunds) + total(settlements);
  }

  long disputed() {
    return total(disputes);
  }

  /** A buyer can dispute money that was refunded already, so this can be below 0. */
  long kept() {
    return charged() - repaid() - disputed();
  }

  /** The order's amount, less what was taken off it before the charge. */
  long toCharge() {
    return amount - total(reductions);
  }

  /** What was paid back or taken off for a part, or with null for the whole order. */
  long givenFor(@Nullable Part part) {
    return total(refunds, sum -> sum.isFor(part))
        + total(settlements, sum -> sum.isFor(part))
        + total(reductions, sum -> sum.isFor(part));
  }

  long repaidForReturns() {
    Predicate<Sum> forReturn =
        sum -> {
          Part part = sum.entry().event().part();
          return part != null && part.kind() == Part.Kind.RETURN;
        };
    return total(refunds, forReturn) + total(settlements, forReturn);
  }

  static long total(List<Sum> sums) {
    return total(sums, sum -> true);
  }

  static long total(List<Sum> sums, Predicate<Sum> counted) {
    long total = 0;
    for (Sum sum : sums) {
      total += counted.test(sum) ? sum.amount() : 0;
    }
    return total;
  }

  static Sum last(List<Sum> sums) {
    return sums.get(sums.size() - 1);
  }
}
