package dev.roundtrip.sandbox.local;

import static dev.roundtrip.schemas.Context.PAYMENT_ID;
import static dev.roundtrip.schemas.Context.REFUND_ID;
import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.CardAmounts;
import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.BankEvent;
import dev.roundtrip.sandbox.core.CallCounts;
import dev.roundtrip.sandbox.core.Card;
import dev.roundtrip.sandbox.core.Faults;
import dev.roundtrip.sandbox.core.Operation;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.core.Refund;
import dev.roundtrip.sandbox.core.Refusal;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Order;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.UnaryOperator;

/** The payment step on the sandbox's bank. A charge costs one read and one write. */
public final class LocalPayments extends LocalStep {
  private static final int MAX_EVENTS_A_PAGE = 1000;

  private final Bank bank;
  private final CallCounts counts;

  public LocalPayments(Bank bank, Faults faults) {
    super(faults);
    this.counts = faults.counts();
    this.bank = bank;
  }

  @Override
  public CompletionStage<Outcome> prepare(Work work, Order order) {
    if (order.amount() == 0) {
      return new Outcome.Skipped().now();
    }
    counts.count(Operation.CREATE);
    return amount(work).isPresent()
        ? new Outcome.Open(Map.of(PAYMENT_ID, bank.newId())).now()
        : new Outcome.Refused(Failure.REFUSED, "invalid_charge_amount").now();
  }

  @Override
  public CompletionStage<Outcome> execute(Work work, Order order) {
    Card card = Card.of(requireNonNull(order.paymentMethod()));
    return call(
        Operation.CHARGE,
        () -> outcome(bank.charge(prepared(work), card)),
        () -> outcome(bank.charge(prepared(work), Card.DECLINED)));
  }

  @Override
  public CompletionStage<Outcome> lookUp(Work work) {
    return look(() -> outcome(current(work)));
  }

  @Override
  public CompletionStage<Outcome> abandon(Work work) {
    return look(() -> outcome(unlessRefused(work, bank::cancel)));
  }

  /** The payment after a change, or as it is if the bank refuses that. */
  private Payment unlessRefused(Work work, UnaryOperator<Payment> change) {
    try {
      return change.apply(prepared(work));
    } catch (Refusal inAnotherState) {
      return current(work);
    }
  }

  @Override
  public CompletionStage<Outcome> compensate(Work work) {
    return undo(
        abandon(work),
        () -> call(Operation.REFUND, () -> refund(work), () -> refused("charge_not_refundable")));
  }

  private Outcome refund(Work work) {
    Map<String, String> tag = Map.of("attempt", Integer.toString(work.attempt()));
    Payment payment = current(work);
    String code = Refund.FAILURE_REASON;
    if (payment.refunds().stream().noneMatch(refund -> refund.metadata().equals(tag))) {
      try {
        payment = bank.refund(payment, null, tag);
      } catch (Refusal refusal) {
        payment = current(work);
        code = refusal.code();
      }
    }
    Outcome outcome = outcome(payment);
    return outcome instanceof Outcome.Done ? refused(code) : outcome;
  }

  @Override
  public Optional<Feed> feed() {
    return Optional.of(cursor -> CompletableFuture.completedFuture(changesSince(cursor)));
  }

  private Feed.Page changesSince(String cursor) {
    counts.count(Operation.EVENTS);
    List<BankEvent> events = bank.eventsAfter(cursor).limit(MAX_EVENTS_A_PAGE).toList();
    return new Feed.Page(
        events.stream()
            .filter(event -> event.what() == BankEvent.EventType.REFUND_FAILED)
            .map(event -> bank.paymentAt(event).orderId())
            .toList(),
        events.isEmpty() ? cursor : events.get(events.size() - 1).id());
  }

  private Outcome outcome(Payment payment) {
    return switch (payment.status()) {
      case AWAITING_CARD, OPEN, CHALLENGED, VOUCHER, AT_TILL, AUTHORISED ->
          new Outcome.Open(Map.of(PAYMENT_ID, payment.id()));
      case DECLINED, CANCELLED, LAPSED ->
          payment.card().declineCode() == null
              ? refused("canceled")
              : new Outcome.Refused(Failure.DECLINED, payment.card().declineCode());
      case CHARGED -> charged(payment);
    };
  }

  /** {@code Done} while any of the money is neither back nor on its way. */
  private Outcome charged(Payment payment) {
    long now = bank.now();
    if (payment.refunds().isEmpty() || payment.unrefunded(now) > 0) {
      return new Outcome.Done(Map.of(PAYMENT_ID, payment.id()));
    }
    List<Refund> standing = payment.standingRefunds(now);
    Map<String, String> newest = Map.of(REFUND_ID, standing.get(standing.size() - 1).id());
    return standing.stream().allMatch(refund -> refund.status(now) == Refund.Status.SUCCEEDED)
        ? new Outcome.Undone(newest)
        : new Outcome.Pending(newest);
  }

  private static Outcome refused(String code) {
    return new Outcome.Refused(Failure.REFUSED, code);
  }

  private Payment current(Work work) {
    return bank.find(work.reference(PAYMENT_ID)).orElseGet(() -> prepared(work));
  }

  private static Payment prepared(Work work) {
    return Payment.open(
        work.reference(PAYMENT_ID),
        amount(work).orElseThrow(),
        work.context().currency(),
        Map.of(Payment.ORDER_ID, work.orderId()),
        Card.GOOD,
        null);
  }

  private static OptionalLong amount(Work work) {
    return CardAmounts.fromMinorUnits(work.context().amount(), work.context().currency());
  }
}
