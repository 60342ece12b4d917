package dev.roundtrip.sandbox.stripe;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.Card;
import dev.roundtrip.sandbox.core.Operation;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.core.Refund;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

/** {@code /v1/refunds}, which are always in full, and the {@code /v1/events} of those that fail. */
final class Refunds {
  private static final String PAYMENT = "payment_intent";

  private final Bank bank;
  private final Calls calls;

  Refunds(Bank bank, Calls calls) {
    this.bank = bank;
    this.calls = calls;
  }

  CompletionStage<Reply> create(Request request) {
    Form form = new Form(request, PAYMENT, "reason", "metadata");
    Payment payment = payment(form.text(PAYMENT));
    return calls.write(
        Operation.REFUND,
        request,
        form,
        () -> refund(payment, form),
        () -> refusal("charge_not_refundable"));
  }

  private Reply refund(Payment known, Form form) {
    String id = bank.newRefundId();
    Payment payment = bank.refund(known, id, form.metadata());
    Optional<ObjectNode> made = shown(payment, id);
    if (made.isPresent()) {
      return Reply.ok(made.get());
    }
    if (payment.status() != Payment.Status.CHARGED) {
      return refusal("payment_intent_unexpected_state");
    }
    return refusal(payment.card() == Card.DISPUTED ? "charge_disputed" : "charge_already_refunded");
  }

  CompletionStage<Reply> retrieve(Request request) {
    return calls.read(
        () ->
            Reply.ok(
                shown(request.id("id")).orElseThrow(() -> StripeError.missing(404, "refund"))));
  }

  CompletionStage<Reply> list(Request request) {
    Form form = Pages.form(request, PAYMENT);
    return calls.read(
        () -> Pages.page(form, before -> ids(form, before).flatMap(id -> shown(id).stream())));
  }

  private Stream<String> ids(Form form, String before) {
    return form.optional(PAYMENT)
        .map(
            id ->
                payment(id).refunds().stream()
                    .map(Refund::id)
                    .filter(refund -> refund.compareTo(before) < 0)
                    .sorted(Comparator.reverseOrder()))
        .orElseGet(() -> bank.refundIdsBefore(before));
  }

  CompletionStage<Reply> events(Request request) {
    Form form = Pages.form(request, "type");
    boolean wanted = form.optional("type").map(StripeJson.REFUND_FAILED::equals).orElse(true);
    return calls.read(() -> Pages.page(form, id -> wanted ? failuresBefore(id) : Stream.empty()));
  }

  private Stream<ObjectNode> failuresBefore(String id) {
    return bank.refundFailuresBefore(id)
        .flatMap(
            failure ->
                shown(failure.refundId())
                    .map(refund -> StripeJson.event(failure, refund))
                    .stream());
  }

  private Optional<ObjectNode> shown(String refundId) {
    return bank.findRefunded(refundId).flatMap(payment -> shown(payment, refundId));
  }

  private Optional<ObjectNode> shown(Payment payment, String refundId) {
    return payment.refunds().stream()
        .filter(refund -> refund.id().equals(refundId))
        .findAny()
        .map(refund -> StripeJson.refund(payment, refund, bank.now()));
  }

  private Payment payment(String id) {
    return bank.find(id).orElseThrow(() -> StripeError.missing(400, PAYMENT));
  }

  private static Reply refusal(String code) {
    return StripeError.invalid(code, "This payment cannot be refunded.").reply();
  }
}
