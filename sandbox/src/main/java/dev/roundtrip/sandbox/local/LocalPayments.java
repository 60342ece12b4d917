package dev.roundtrip.sandbox.local;

import static dev.roundtrip.schemas.Context.PAYMENT_ID;
import static dev.roundtrip.schemas.Context.REFUND_ID;
import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.CardAmounts;
import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.Bank.RefundFailure;
import dev.roundtrip.sandbox.core.Card;
import dev.roundtrip.sandbox.core.Faults;
import dev.roundtrip.sandbox.core.Operation;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.core.Refund;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Order;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** The payment step on the sandbox's bank. A charge costs one read and one write. */
public final class LocalPayments extends LocalStep {
  private static final int MAX_FAILURES_A_PAGE = 1000;

  private final Bank bank;

  public LocalPayments(Bank bank, Faults faults) {
    super(faults);
    this.bank = bank;
  }

  @Override
  public CompletionStage<Outcome> prepare(Work work, Order order) {
    if (order.amount() == 0) {
      return new Outcome.Skipped().now();
    }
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
    return look(() -> outcome(bank.cancel(prepared(work))));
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
    if (payment.refunds().stream().noneMatch(refund -> refund.metadata().equals(tag))) {
      payment = bank.refund(payment, bank.newRefundId(), tag);
    }
    Outcome outcome = outcome(payment);
    return outcome instanceof Outcome.Done
        ? refused(payment.card() == Card.DISPUTED ? "charge_disputed" : Refund.FAILURE_REASON)
        : outcome;
  }

  @Override
  public Optional<Feed> feed() {
    return Optional.of(cursor -> CompletableFuture.completedFuture(failedRefunds(cursor)));
  }

  private Feed.Page failedRefunds(String cursor) {
    List<RefundFailure> failures =
        bank.refundFailuresAfter(cursor).limit(MAX_FAILURES_A_PAGE).toList();
    return new Feed.Page(
        failures.stream()
            .flatMap(failure -> bank.find(failure.paymentId()).stream())
            .map(Payment::orderId)
            .toList(),
        failures.isEmpty() ? cursor : failures.get(failures.size() - 1).id());
  }

  private Outcome outcome(Payment payment) {
    return switch (payment.status()) {
      case AWAITING_CARD, OPEN, CHALLENGED -> new Outcome.Open(Map.of(PAYMENT_ID, payment.id()));
      case DECLINED, CANCELLED ->
          payment.card().declineCode() == null
              ? refused("canceled")
              : new Outcome.Refused(Failure.DECLINED, payment.card().declineCode());
      case CHARGED ->
          payment
              .standingRefund(bank.now())
              .map(this::outcome)
              .orElseGet(() -> new Outcome.Done(Map.of(PAYMENT_ID, payment.id())));
    };
  }

  private Outcome outcome(Refund refund) {
    Map<String, String> references = Map.of(REFUND_ID, refund.id());
    return refund.status(bank.now()) == Refund.Status.PENDING
        ? new Outcome.Pending(references)
        : new Outcome.Undone(references);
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
        Card.GOOD);
  }

  private static OptionalLong amount(Work work) {
    return CardAmounts.fromMinorUnits(work.context().amount(), work.context().currency());
  }
}
