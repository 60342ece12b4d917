package dev.roundtrip.audit.books;

import static dev.roundtrip.audit.books.Finding.Kind.AUTHORISATION_LAPSED;
import static dev.roundtrip.audit.books.Finding.Kind.CHARGE_WITHOUT_SHIPMENT_OR_REFUND;
import static dev.roundtrip.audit.books.Finding.Kind.DOUBLE_CHARGE;
import static dev.roundtrip.audit.books.Finding.Kind.EXCESS_REFUND;
import static dev.roundtrip.audit.books.Finding.Kind.IMPOSSIBLE_SEQUENCE;
import static dev.roundtrip.audit.books.Finding.Kind.SHIPMENT_WITHOUT_PAYMENT;
import static dev.roundtrip.audit.books.Finding.Kind.SHORT_REFUND;
import static dev.roundtrip.audit.books.Finding.Kind.STOCK_MISCOUNTED;
import static dev.roundtrip.audit.books.Finding.Kind.STOCK_NEVER_RETURNED;
import static dev.roundtrip.audit.books.Finding.Kind.WRONG_AMOUNT;
import static java.util.Objects.requireNonNull;

import dev.roundtrip.audit.words.Phrase;
import dev.roundtrip.avro.Confirmed;
import dev.roundtrip.avro.LateChargeFound;
import dev.roundtrip.avro.OrderCompleted;
import dev.roundtrip.avro.ParcelDispatched;
import dev.roundtrip.avro.ShipmentArranged;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What must hold for one order. Money or stock that is out of place is a fault once nobody is
 * putting it back: the step has closed or is stuck, or the order has gone silent. Until then the
 * order is merely open.
 */
public final class Checks {
  private final OrderAccount order;
  private final PaymentLedger payments;
  private final List<Finding> findings = new ArrayList<>();

  private Checks(OrderAccount order) {
    this.order = order;
    this.payments = order.payments;
  }

  /** An order with an event missing is not judged: that event might explain everything. */
  public static List<Finding> faultsOf(OrderAccount order) {
    Checks checks = new Checks(order);
    if (order.chain.whole()) {
      checks.chargedOnceAndRight();
      checks.promiseHolds();
      checks.keptMoneyBoughtAShipment();
      checks.shipmentIsPaidFor();
      checks.findings.addAll(order.units.faults);
      checks.stockComesBack();
      Sequences.check(order.chain, checks.findings::add);
      PartChecks.check(order, checks.findings::add);
    }
    return checks.findings;
  }

  /** The order's charges, each with what accounts for it. */
  public static List<Charge> chargesOf(OrderAccount order) {
    PaymentLedger payments = order.payments;
    List<Charge> charges = new ArrayList<>();
    boolean manual = order.context.mode().manual();
    long refundsLeft = PaymentLedger.total(payments.refunds);
    long settlementsLeft = PaymentLedger.total(payments.settlements);
    // Only the first charge can have paid for the goods, so repayments go to the others first.
    for (int i = payments.charges.size() - 1; i >= 0; i--) {
      PaymentLedger.Sum charge = payments.charges.get(i);
      long refunded = i == 0 ? refundsLeft : Math.min(refundsLeft, charge.amount());
      long settled =
          i == 0 ? settlementsLeft : Math.min(settlementsLeft, charge.amount() - refunded);
      refundsLeft -= refunded;
      settlementsLeft -= settled;
      long left = Math.max(0, charge.amount() - refunded - settled);
      long disputed = i == 0 ? Math.min(left, payments.disputed()) : 0;
      long owed = i == 0 ? Math.min(left - disputed, order.owed()) : 0;
      long unpaid = owed == 0 ? 0 : Math.min(owed, unpaid(order));
      Charge.Outcome outcome;
      Charge.Match match = null;
      if (refunded + settled > 0 && refunded + settled >= charge.amount()) {
        outcome = settled > 0 ? Charge.Outcome.SETTLED : Charge.Outcome.REFUNDED;
        PaymentLedger.Sum repaid =
            PaymentLedger.last(settled > 0 ? payments.settlements : payments.refunds);
        match = match(repaid.entry(), repaid.reference());
      } else if (disputed > 0 && disputed == left) {
        outcome = Charge.Outcome.DISPUTED;
        PaymentLedger.Sum dispute = PaymentLedger.last(payments.disputes);
        match = match(dispute.entry(), dispute.reference());
      } else if (i == 0 && order.shipped()) {
        outcome = Charge.Outcome.SHIPPED;
        AuditedEvent shipment = requireNonNull(order.shipment);
        match =
            match(
                shipment,
                shipment.event().body() instanceof ShipmentArranged label
                    ? label.getTrackingCode()
                    : shipment.event().type());
      } else {
        boolean allClaimed = owed == left - disputed;
        outcome =
            i == 0
                    && order.chain.whole()
                    && (allClaimed ? unpaid == 0 : whyNoRefundIsComing(order) == null)
                ? Charge.Outcome.OPEN
                : Charge.Outcome.UNMATCHED;
      }
      charges.add(
          new Charge(
              charge.entry().time(),
              order.orderId,
              manual ? "" : charge.reference(),
              manual ? charge.reference() : null,
              order.context.currency(),
              charge.amount(),
              refunded,
              settled,
              disputed,
              owed - unpaid,
              unpaid,
              i == 0 ? payments.repaidForReturns() : 0,
              outcome,
              charge.entry().position(),
              match));
    }
    return charges;
  }

  /** What the order's parts should give back, and nobody is paying. */
  private static long unpaid(OrderAccount order) {
    return order.parts().stream()
        .filter(part -> PartChecks.whyUnpaid(order, part) != null)
        .mapToLong(PartAccount::owed)
        .sum();
  }

  private static Charge.Match match(AuditedEvent entry, String reference) {
    return new Charge.Match(entry.time(), reference, entry.position());
  }

  private static @Nullable Phrase whyNoRefundIsComing(OrderAccount order) {
    if (order.stands(Route.PAYMENT, Standing.STUCK)) {
      return order.context.mode().manual() ? Phrase.of("noProvider") : Phrase.of("refundStuck");
    }
    if (order.providerTroubleIs(Standing.SURPLUS)) {
      return Phrase.of("surplus");
    }
    if (order.stands(Route.PAYMENT, Standing.CLOSED) && !order.payments.recordUnheard()) {
      return Phrase.of("paymentClosed");
    }
    if (order.saw(OrderCompleted.class) && !order.unwinding()) {
      return Phrase.of("markedCompleted");
    }
    return order.refundOverdue() ? Phrase.of("silent") : null;
  }

  private void chargedOnceAndRight() {
    for (PaymentLedger.Sum charge : payments.charges) {
      PaymentLedger.Sum first = payments.charges.get(0);
      if (!charge.entry().position().equals(first.entry().position())) {
        report(
            charge.entry(),
            DOUBLE_CHARGE,
            Phrase.of(
                "chargedAgain",
                order.money(charge.amount()),
                charge.reference(),
                order.money(first.amount()),
                first.reference()));
      } else if (charge.amount() != payments.toCharge()
          && !foundInPart(charge)
          && !reductionsMayDiffer(charge)) {
        report(
            charge.entry(),
            WRONG_AMOUNT,
            Phrase.of(
                "chargedOther", order.money(charge.amount()), order.money(payments.toCharge())));
      }
    }
    if (payments.unrecorded != null && payments.unrecorded.firm()) {
      report(
          payments.unrecorded,
          IMPOSSIBLE_SEQUENCE,
          Phrase.of(
              "impossible",
              payments.unrecorded.event().type(),
              Phrase.of("hasNo", "PaymentRecorded")));
    }
    for (AuditedEvent entry : payments.contradictions) {
      report(entry, IMPOSSIBLE_SEQUENCE, Phrase.of("contradictsRefund", entry.event().type()));
    }
    if (payments.repaid() > payments.charged()) {
      report(
          PaymentLedger.last(payments.refunds.isEmpty() ? payments.settlements : payments.refunds)
              .entry(),
          EXCESS_REFUND,
          Phrase.of("repaidMore", order.money(payments.charged()), order.money(payments.repaid())));
    }
  }

  /**
   * Payment may not have heard every part yet, or the replay may lack a reduction. Money that turns
   * up after the order was given up can be the whole amount, and all of it goes back.
   */
  private boolean reductionsMayDiffer(PaymentLedger.Sum charge) {
    if (order.parts().isEmpty()) {
      return !charge.entry().firm() && payments.promise != null;
    }
    return !charge.entry().firm()
        || payments.recordUnheard()
        || (order.saw(LateChargeFound.class) && charge.amount() == order.context.amount());
  }

  private void promiseHolds() {
    PaymentLedger.Sum promise = payments.promise;
    if (promise == null) {
      return;
    }
    if (promise.amount() != order.context.amount()) {
      report(
          promise.entry(),
          WRONG_AMOUNT,
          Phrase.of(
              "promisedOther",
              promise.entry().event().type(),
              order.money(promise.amount()),
              order.money(order.context.amount())));
    }
    if (order.lapsed()) {
      report(
          promise.entry(),
          AUTHORISATION_LAPSED,
          Phrase.of("lapsed", order.money(promise.amount())));
    }
  }

  /** Somebody captured a part at the provider. The order fails, and that part is owed back. */
  private static boolean foundInPart(PaymentLedger.Sum charge) {
    Event event = charge.entry().event();
    return event.is(LateChargeFound.class)
        && event.context().references().containsKey(Context.CAPTURED_IN_PART)
        && charge.amount() == event.context().chargedAmount();
  }

  private void keptMoneyBoughtAShipment() {
    Phrase why =
        payments.kept() <= order.owed() || payments.charges.isEmpty() || order.shipped()
            ? null
            : whyNoRefundIsComing(order);
    if (why == null) {
      return;
    }
    AuditedEvent charge = payments.charges.get(0).entry();
    if (payments.repaid() > 0) {
      report(
          charge,
          SHORT_REFUND,
          Phrase.of(
              "repaidLess", order.money(payments.charged()), order.money(payments.repaid()), why));
    } else {
      report(
          charge,
          CHARGE_WITHOUT_SHIPMENT_OR_REFUND,
          Phrase.of("keptForNothing", order.money(payments.charged()), why));
    }
  }

  private void shipmentIsPaidFor() {
    AuditedEvent shipment = order.shipment;
    if (shipment == null || order.context.amount() == 0) {
      return;
    }
    if (payments.charges.isEmpty() && payments.promise != null) {
      promiseCovers(shipment);
      return;
    }
    if (payments.charges.isEmpty()) {
      report(
          shipment,
          SHIPMENT_WITHOUT_PAYMENT,
          Phrase.of("neverCharged", order.money(order.context.amount())));
      return;
    }
    // What went back for a part, or by hand, leaves the order standing.
    long undone = payments.givenFor(null);
    if (undone > 0 && payments.charged() - undone < payments.toCharge() && noVoidIsComing()) {
      report(
          shipment,
          SHIPMENT_WITHOUT_PAYMENT,
          Phrase.of("repaidButShipped", order.money(undone), fateOfParcel()));
    }
  }

  /**
   * An authorisation accounts for a label, but not for goods that have left. An amount due does for
   * both.
   */
  private void promiseCovers(AuditedEvent shipment) {
    String amount = order.money(order.context.amount());
    if (payments.givenUp) {
      if (noVoidIsComing()) {
        report(
            shipment,
            SHIPMENT_WITHOUT_PAYMENT,
            Phrase.of("givenUpButShipped", amount, fateOfParcel()));
      }
    } else if (payments.authorised() > 0 && order.parcelLeft()) {
      // A parcel that a cancellation finds gone is captured afterwards.
      boolean dispatched = order.dispatch != null && order.dispatch.firm();
      if (dispatched || order.stands(Route.PAYMENT, Standing.STUCK) || order.overdue()) {
        report(shipment, SHIPMENT_WITHOUT_PAYMENT, Phrase.of("neverCaptured", amount));
      }
    }
  }

  private boolean noVoidIsComing() {
    return order.parcelLeft() || order.stands(Route.SHIPPING, Standing.STUCK) || order.overdue();
  }

  private Phrase fateOfParcel() {
    return order.parcelLeft() ? Phrase.of("parcelLeft") : Phrase.of("labelStands");
  }

  private void stockComesBack() {
    for (AuditedEvent hold : order.units.holds()) {
      if (order.undone()) {
        report(hold, STOCK_NEVER_RETURNED, Phrase.of("heldAfterEnd"));
      } else if (order.overdue() && !(order.shipped() && order.saw(Confirmed.class))) {
        report(hold, STOCK_NEVER_RETURNED, Phrase.of("heldInSilence"));
      }
    }
    if (!order.parts().isEmpty() && order.overdue()) {
      order.units.unanswered().forEach(this::reportUnanswered);
    }
  }

  private void reportUnanswered(UnitLedger.Request request) {
    Event event = request.entry().event();
    report(
        request.entry(),
        event.is(ParcelDispatched.class) ? STOCK_MISCOUNTED : STOCK_NEVER_RETURNED,
        Phrase.of("unanswered", request.warehouse(), event.type()));
  }

  private void report(AuditedEvent entry, Finding.Kind kind, Phrase detail) {
    findings.add(entry.shows(kind, detail));
  }
}
