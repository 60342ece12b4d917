package dev.roundtrip.sandbox.local;

import static dev.roundtrip.schemas.Context.PAYMENT_ID;
import static dev.roundtrip.schemas.Context.REFUND_ID;
import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.CardAmounts;
import dev.roundtrip.base.Konbini;
import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.BankEvent;
import dev.roundtrip.sandbox.core.Card;
import dev.roundtrip.sandbox.core.Faults;
import dev.roundtrip.sandbox.core.Operation;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.core.Payment.Capture;
import dev.roundtrip.sandbox.core.Payment.Status;
import dev.roundtrip.sandbox.core.Refund;
import dev.roundtrip.sandbox.core.Refusal;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Terms;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The payment step on the sandbox's bank. A plain charge costs one read and one write. */
public final class LocalPayments extends LocalStep {
  private static final Outcome NOT_CANCELLED = new Outcome.Unknown("not_cancelled");

  private final Bank bank;
  private final Faults faults;

  public LocalPayments(Bank bank, Faults faults) {
    super(faults);
    this.faults = faults;
    this.bank = bank;
  }

  @Override
  public CompletionStage<Outcome> prepare(Work work, Order order) {
    if (order.amount() == 0) {
      return new Outcome.Skipped().now();
    }
    faults.counts().count(Operation.CREATE);
    if (amount(work).isEmpty()) {
      return new Outcome.Refused(Failure.REFUSED, "invalid_charge_amount").now();
    }
    String id = bank.newId();
    if (byBuyer(work)) {
      bank.record(open(id, work));
    }
    return new Outcome.Open(Map.of(PAYMENT_ID, id)).now();
  }

  @Override
  public CompletionStage<Outcome> execute(Work work, Order order) {
    Card card = Card.of(requireNonNull(order.paymentMethod()));
    return call(Operation.CHARGE, () -> charge(work, card), () -> charge(work, Card.DECLINED));
  }

  private Outcome charge(Work work, Card card) {
    Payment payment = bank.charge(prepared(work), card);
    boolean couldBeTriedAgain = payment.status() == Status.DECLINED && payment.terms() != null;
    return outcome(work, couldBeTriedAgain ? unlessRefused(work, bank::cancel) : payment);
  }

  @Override
  public CompletionStage<Outcome> capture(Work work) {
    return call(
        Operation.CAPTURE,
        () -> outcome(work, unlessRefused(work, payment -> bank.capture(payment, null))),
        () -> {
          Outcome barred = outcome(work, unlessRefused(work, bank::cancel));
          return barred instanceof Outcome.Refused ? refused(Bank.CAPTURE_REFUSED) : barred;
        });
  }

  @Override
  public CompletionStage<Outcome> lookUp(Work work) {
    return look(() -> outcome(work, current(work)));
  }

  @Override
  public CompletionStage<Outcome> lookUpWithSecret(Work work, Consumer<String> clientSecret) {
    return look(
        () -> {
          clientSecret.accept(bank.secrets().of(work.reference(PAYMENT_ID)));
          return outcome(work, current(work));
        });
  }

  @Override
  public CompletionStage<Outcome> abandon(Work work) {
    return look(() -> outcome(work, unlessRefused(work, bank::cancel)));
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
        // A payment that stays open is being made at a till, and is not undone.
        abandon(work).thenApply(found -> found instanceof Outcome.Open ? NOT_CANCELLED : found),
        () -> call(Operation.REFUND, () -> refund(work), () -> refused("charge_not_refundable")));
  }

  private Outcome refund(Work work) {
    Map<String, String> tag = Map.of(Refund.ATTEMPT, Integer.toString(work.attempt()));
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
    Outcome outcome = outcome(work, payment);
    return outcome instanceof Outcome.Done ? refused(code) : outcome;
  }

  @Override
  public Optional<Feed> feed() {
    return feed(Operation.EVENTS, this::changesSince);
  }

  @Override
  public CompletionStage<Outcome> findOrder(String paymentId, Consumer<String> orderId) {
    return whose(() -> bank.find(paymentId).map(Payment::orderId), orderId);
  }

  private Feed.Page changesSince(String cursor) {
    List<BankEvent> events = bank.eventsAfter(cursor).limit(MAX_EVENTS_A_PAGE).toList();
    return new Feed.Page(
        events.stream().filter(this::isNews).map(event -> bank.paymentAt(event).orderId()).toList(),
        events.isEmpty() ? cursor : events.get(events.size() - 1).id());
  }

  /** As at Stripe, neither a decline nor our own authorisation or refund is worth a look. */
  private boolean isNews(BankEvent event) {
    return switch (event.what()) {
      case SUCCEEDED, CANCELLED, REFUND_FAILED, DISPUTE_CREATED, DISPUTE_CLOSED -> true;
      case REFUND_CREATED -> bank.paymentAt(event).newestRefund().byHand();
      case AUTHORISED -> bank.paymentAt(event).capture() == Capture.MANUAL_FOR_CARDS;
      default -> false;
    };
  }

  private Outcome outcome(Work work, Payment payment) {
    Map<String, String> references = Map.of(PAYMENT_ID, payment.id());
    return switch (payment.status()) {
      case AWAITING_CARD, OPEN, CHALLENGED, VOUCHER, AT_TILL -> new Outcome.Open(references);
      case DECLINED -> byBuyer(work) ? new Outcome.Open(references) : whyUnpaid(payment);
      case CANCELLED -> whyUnpaid(payment);
      case LAPSED -> refused("authorisation_lapsed");
      case AUTHORISED ->
          new Outcome.Authorised(references, Instant.ofEpochMilli(payment.captureBefore()));
      case CHARGED -> charged(work, payment);
    };
  }

  private static Outcome whyUnpaid(Payment payment) {
    return payment.card().declineCode() == null
        ? refused("canceled")
        : new Outcome.Refused(Failure.DECLINED, payment.card().declineCode());
  }

  /** {@code Done} while any of the money is neither back nor on its way. */
  private Outcome charged(Work work, Payment payment) {
    long taken = CardAmounts.toMinorUnits(payment.received(), work.context().currency());
    long now = bank.now();
    if (payment.refunds().isEmpty() || payment.unrefunded(now) > 0) {
      return new Outcome.Done(work.captured(taken, Map.of(PAYMENT_ID, payment.id())));
    }
    List<Refund> standing = payment.standingRefunds(now);
    Map<String, String> newest =
        work.captured(taken, Map.of(REFUND_ID, standing.get(standing.size() - 1).id()));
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

  private Payment prepared(Work work) {
    return open(work.reference(PAYMENT_ID), work);
  }

  private Payment open(String id, Work work) {
    long amount = amount(work).orElseThrow();
    return Payment.open(
        id,
        amount,
        work.context().currency(),
        Map.of(Payment.ORDER_ID, work.orderId()),
        byBuyer(work) ? null : Card.GOOD,
        termsOf(work, amount));
  }

  private Payment.@Nullable Terms termsOf(Work work, long amount) {
    Context context = work.context();
    if (!byBuyer(work)) {
      return context.capturesAtDispatch() ? new Payment.Terms(Capture.MANUAL, null) : null;
    }
    Instant payBy = requireNonNull(context.payBy());
    boolean konbini =
        Konbini.takes(amount, context.currency()) && Konbini.fits(Instant.now(), payBy);
    return new Payment.Terms(
        context.capturesAtDispatch() ? Capture.MANUAL_FOR_CARDS : Capture.AUTOMATIC,
        konbini ? bank.onOwnClock(payBy.toEpochMilli()) : null);
  }

  private static boolean byBuyer(Work work) {
    return work.context().mode() == Terms.Mode.BUYER;
  }

  private static OptionalLong amount(Work work) {
    return CardAmounts.fromMinorUnits(work.context().amount(), work.context().currency());
  }
}
