package dev.roundtrip.sandbox.stripe;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.FaultTarget;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.core.Refund;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

/** The two ways in which money goes back: {@code /v1/refunds} and {@code /v1/disputes}. */
final class Refunds {
  private static final String PAYMENT = "payment_intent";

  private final Bank bank;
  private final IdempotentRequests calls;

  Refunds(Bank bank, IdempotentRequests calls) {
    this.bank = bank;
    this.calls = calls;
  }

  CompletionStage<Reply> create(Request request) {
    Form form = new Form(request, PAYMENT, "amount", "reason", "metadata");
    Payment payment = payment(form.text(PAYMENT));
    Long amount = form.optionalNumber("amount").orElse(null);
    return calls.write(
        FaultTarget.REFUND,
        request,
        form,
        () -> {
          Payment after = bank.refund(payment, amount, form.metadata());
          return Reply.ok(StripeJson.refund(after, after.newestRefund().id(), bank.now()));
        },
        () ->
            StripeError.invalid("charge_not_refundable", "This payment cannot be refunded.")
                .reply());
  }

  CompletionStage<Reply> retrieve(Request request) {
    return calls.read(
        () ->
            Reply.ok(
                shown(request.id("id")).orElseThrow(() -> StripeError.missing(404, "refund"))));
  }

  CompletionStage<Reply> list(Request request) {
    Form form = Pages.form(request, PAYMENT, "created");
    return calls.list(form, before -> ids(form, before).flatMap(id -> shown(id).stream()));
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

  CompletionStage<Reply> listDisputes(Request request) {
    Form form = Pages.form(request, PAYMENT, "created");
    return calls.list(form, before -> disputed(form, before).map(StripeJson::dispute));
  }

  private Stream<Payment> disputed(Form form, String before) {
    return form.optional(PAYMENT)
        .map(
            id ->
                Stream.of(payment(id))
                    .filter(it -> it.dispute() != null && it.dispute().id().compareTo(before) < 0))
        .orElseGet(() -> bank.disputedBefore(before));
  }

  private Optional<ObjectNode> shown(String refundId) {
    return bank.findRefunded(refundId)
        // Format 1 wrote the two apart, and a kill could come between them.
        .filter(payment -> payment.refunds().stream().anyMatch(it -> it.id().equals(refundId)))
        .map(payment -> StripeJson.refund(payment, refundId, bank.now()));
  }

  private Payment payment(String id) {
    return bank.find(id).orElseThrow(() -> StripeError.missing(400, PAYMENT));
  }
}
