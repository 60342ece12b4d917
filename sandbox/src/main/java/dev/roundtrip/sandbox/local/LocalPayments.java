package dev.roundtrip.sandbox.local;

import static dev.roundtrip.schemas.Context.PAYMENT_ID;
import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.CardAmounts;
import dev.roundtrip.base.Konbini;
import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.PaymentStatement;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.BankEvent;
import dev.roundtrip.sandbox.core.Card;
import dev.roundtrip.sandbox.core.Dispute;
import dev.roundtrip.sandbox.core.FaultTarget;
import dev.roundtrip.sandbox.core.Faults;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.core.Payment.Capture;
import dev.roundtrip.sandbox.core.Payment.Status;
import dev.roundtrip.sandbox.core.ProviderRefusal;
import dev.roundtrip.sandbox.core.Refund;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Terms;
import java.time.Instant;
import java.util.ArrayList;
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
  public boolean skips(Work work, Order order) {
    return order.amount() == 0;
  }

  @Override
  public CompletionStage<Outcome> prepare(Work work, Order order) {
    if (skips(work, order)) {
      return new Outcome.Skipped().now();
    }
    faults.counts().count(FaultTarget.CREATE);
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
    return call(FaultTarget.CHARGE, () -> charge(work, card), () -> charge(work, Card.DECLINED));
  }

  private Outcome charge(Work work, Card card) {
    Payment payment = bank.charge(prepared(work), card);
    boolean couldBeTriedAgain = payment.status() == Status.DECLINED && payment.terms() != null;
    return outcome(work, couldBeTriedAgain ? unlessRefused(work, bank::cancel) : payment);
  }

  @Override
  public CompletionStage<Outcome> capture(Work work) {
    OptionalLong amount = amount(work);
    return call(
        FaultTarget.CAPTURE,
        () ->
            amount.isEmpty()
                ? bar(work, PaymentStatement.INEXACT)
                : outcome(
                    work, unlessRefused(work, held -> bank.capture(held, amount.getAsLong()))),
        () -> bar(work, refused(Bank.CAPTURE_REFUSED)));
  }

  private Outcome bar(Work work, Outcome refusal) {
    Outcome barred = outcome(work, unlessRefused(work, bank::cancel));
    return barred instanceof Outcome.Refused ? refusal : barred;
  }

  @Override
  public CompletionStage<Outcome> review(Work work) {
    return look(
        () -> {
          Payment payment = current(work);
          return payment.status() == Status.CHARGED
              ? new Outcome.Found(statement(payment).facts(work))
              : outcome(work, payment);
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
      return change.apply(current(work));
    } catch (ProviderRefusal inAnotherState) {
      return current(work);
    }
  }

  @Override
  public CompletionStage<Outcome> compensate(Work work) {
    return look(() -> beforeUndoing(work))
        .thenCompose(
            found ->
                found instanceof Outcome.Done
                    ? call(
                        FaultTarget.REFUND,
                        () -> refund(work),
                        () -> refused("charge_not_refundable"))
                    : found.now());
  }

  /** Bars a payment that has not been made. The answer is {@code Done} if a refund is needed. */
  private Outcome beforeUndoing(Work work) {
    Payment payment = work.part().isPresent() ? current(work) : unlessRefused(work, bank::cancel);
    if (payment.status() == Status.CHARGED) {
      return outcome(work, payment);
    }
    if (work.part().isPresent()) {
      return PaymentStatement.NOT_CAPTURED;
    }
    // A payment that stays open is being made at a till.
    return payment.ended() ? new Outcome.Undone(Map.of()) : NOT_CANCELLED;
  }

  private Outcome refund(Work work) {
    Payment payment = current(work);
    return statement(payment).insteadOfRefunding(work).orElseGet(() -> refund(work, payment));
  }

  private Outcome refund(Work work, Payment payment) {
    boolean divided = PaymentStatement.divided(work);
    if (divided && amount(work).isEmpty()) {
      return PaymentStatement.INEXACT;
    }
    try {
      Long amount = divided ? amount(work).getAsLong() : null;
      Payment after = bank.refund(payment, amount, PaymentStatement.tagsOf(work));
      PaymentStatement statement = statement(after);
      return statement.made(work, statement.refunds().get(0));
    } catch (ProviderRefusal refusal) {
      Outcome found = outcome(work, current(work));
      return found instanceof Outcome.Done ? refused(refusal.code()) : found;
    }
  }

  @Override
  public Optional<Feed> feed() {
    return feed(FaultTarget.EVENTS, this::changesSince);
  }

  @Override
  public CompletionStage<Outcome> findOrder(String paymentId, Consumer<String> orderId) {
    return whose(() -> bank.find(paymentId).map(Payment::orderId), orderId);
  }

  @Override
  public Optional<Listing> listing() {
    return listing(
        FaultTarget.EVENTS,
        before -> bank.paymentsBefore(before).flatMap(payment -> effectOf(payment).stream()),
        List.of(
            before -> bank.refundIdsBefore(before).flatMap(id -> changeOf(id).stream()),
            before -> bank.disputedBefore(before).map(LocalPayments::disputeOf)));
  }

  private static Listing.Change disputeOf(Payment payment) {
    return new Listing.Change(
        payment.orderId(), payment.id(), requireNonNull(payment.dispute()).id(), 0);
  }

  private static Optional<Listing.Effect> effectOf(Payment payment) {
    boolean stands = payment.status() == Status.CHARGED || payment.status() == Status.AUTHORISED;
    boolean ended =
        payment.ended() || (payment.status() == Status.DECLINED && payment.terms() == null);
    Listing.State unpaid = ended ? Listing.State.UNDONE : Listing.State.OPEN;
    return Optional.of(payment)
        .filter(it -> stands || ended || it.terms() != null)
        .map(
            it ->
                Listing.Effect.payment(
                    it.orderId(),
                    it.id(),
                    stands ? Listing.State.STANDS : unpaid,
                    CardAmounts.toMinorUnits(it.amount(), it.currency()),
                    it.currency()));
  }

  private Optional<Listing.Change> changeOf(String refundId) {
    return bank.findRefunded(refundId)
        .flatMap(
            payment ->
                payment.standingRefunds(bank.now()).stream()
                    .filter(refund -> refund.id().equals(refundId))
                    .map(
                        refund ->
                            CardAmounts.toMinorUnits(payment.amountOf(refund), payment.currency()))
                    .map(
                        amount ->
                            new Listing.Change(payment.orderId(), payment.id(), refundId, amount))
                    .findAny());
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
      case REFUND_CREATED ->
          !bank.paymentAt(event).newestRefund().metadata().containsKey(PaymentStatement.ATTEMPT);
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
      case CHARGED -> statement(payment).standing(work);
    };
  }

  private static Outcome whyUnpaid(Payment payment) {
    return payment.card().declineCode() == null
        ? refused("canceled")
        : new Outcome.Refused(Failure.DECLINED, payment.card().declineCode());
  }

  private PaymentStatement statement(Payment payment) {
    List<PaymentStatement.Refund> refunds = new ArrayList<>();
    for (Refund refund : payment.refunds()) {
      Refund.Status status = refund.status(bank.now());
      refunds.add(
          0,
          new PaymentStatement.Refund(
              refund.id(),
              payment.amountOf(refund),
              refund.metadata(),
              status == Refund.Status.SUCCEEDED,
              status == Refund.Status.FAILED ? Refund.FAILURE_REASON : null));
    }
    Dispute dispute = payment.dispute();
    return new PaymentStatement(
        payment.id(),
        payment.received(),
        refunds,
        dispute == null
            ? List.of()
            : List.of(new Facts.Dispute(dispute.id(), dispute.amount(), verdictOf(dispute))));
  }

  private static Facts.Verdict verdictOf(Dispute dispute) {
    return switch (dispute.status()) {
      case NEEDS_RESPONSE -> Facts.Verdict.OPEN;
      case WON -> Facts.Verdict.WON;
      case LOST -> Facts.Verdict.LOST;
    };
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
