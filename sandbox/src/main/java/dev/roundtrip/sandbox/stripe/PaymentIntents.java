package dev.roundtrip.sandbox.stripe;

import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.Card;
import dev.roundtrip.sandbox.core.FaultTarget;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.core.Payment.Status;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** {@code /v1/payment_intents}. */
final class PaymentIntents {
  private static final String FAIL_CHALLENGE = "error_on_requires_action";
  private static final String OFF_SESSION = "off_session";
  private static final String EXPAND = "expand";
  private static final String TO_CAPTURE = "amount_to_capture";

  private final Bank bank;
  private final IdempotentRequests calls;
  private final StripeJson json;

  PaymentIntents(Bank bank, IdempotentRequests calls) {
    this.bank = bank;
    this.calls = calls;
    this.json = new StripeJson(bank);
  }

  CompletionStage<Reply> create(Request request) {
    Form form =
        new Form(
            request,
            "amount",
            "currency",
            "payment_method",
            "customer",
            "description",
            "metadata",
            "automatic_payment_methods",
            "capture_method",
            "payment_method_options",
            "confirm",
            IntentForm.METHODS,
            IntentForm.EXCLUDED_METHODS,
            FAIL_CHALLENGE,
            OFF_SESSION,
            EXPAND);
    Payment payment = IntentForm.read(form, bank);
    if (form.flag("confirm")) {
      return charge(request, form, () -> bank.record(payment));
    }
    if (form.flag(FAIL_CHALLENGE) || form.flag(OFF_SESSION)) {
      throw StripeError.invalid(null, "This parameter needs confirm=true.")
          .about(form.flag(OFF_SESSION) ? OFF_SESSION : FAIL_CHALLENGE);
    }
    return calls.create(request, form, () -> shown(bank.record(payment), form)).now();
  }

  CompletionStage<Reply> confirm(Request request) {
    Form form =
        new Form(request, "payment_method", "return_url", FAIL_CHALLENGE, OFF_SESSION, EXPAND);
    return charge(request, form, () -> named(request));
  }

  private CompletionStage<Reply> charge(Request request, Form form, Supplier<Payment> payment) {
    boolean buyerPresent = !form.flag(FAIL_CHALLENGE) && !form.flag(OFF_SESSION);
    Card card = IntentForm.card(form).orElse(null);
    return calls.write(
        FaultTarget.CHARGE,
        request,
        form,
        () -> attempted(bank.confirm(payment.get(), card, buyerPresent), form),
        () -> attempted(bank.confirm(payment.get(), Card.DECLINED, buyerPresent), form));
  }

  private Reply attempted(Payment payment, Form form) {
    if (payment.status() == Status.DECLINED || payment.status() == Status.CANCELLED) {
      return Reply.json(
          402,
          Map.of(
              "error",
              StripeJson.cardError(payment.card()).set("payment_intent", json.intent(payment))));
    }
    return payment.card() == Card.SERVER_ERROR
        ? StripeError.failed(500).reply()
        : shown(payment, form);
  }

  CompletionStage<Reply> capture(Request request) {
    Form form = new Form(request, TO_CAPTURE, EXPAND);
    Long amount = form.optionalNumber(TO_CAPTURE).orElse(null);
    return calls.write(
        FaultTarget.CAPTURE,
        request,
        form,
        () -> shown(bank.capture(named(request), amount), form),
        () ->
            StripeError.invalid(Bank.CAPTURE_REFUSED, "The issuer has withdrawn its authorisation.")
                .reply());
  }

  CompletionStage<Reply> cancel(Request request) {
    Form form = new Form(request, "cancellation_reason", EXPAND);
    return calls.write(
        FaultTarget.LOOKUP,
        request,
        form,
        () -> shown(bank.cancel(named(request)), form),
        IdempotentRequests::refusedLookup);
  }

  CompletionStage<Reply> retrieve(Request request) {
    Form form = new Form(request, EXPAND, "client_secret");
    return calls.read(() -> shown(named(request), form));
  }

  CompletionStage<Reply> list(Request request) {
    return calls.list(
        Pages.form(request, "created"), id -> bank.paymentsBefore(id).map(json::intent));
  }

  private Payment named(Request request) {
    return bank.find(request.id("id")).orElseThrow(() -> StripeError.missing(404, "intent"));
  }

  private Reply shown(Payment payment, Form form) {
    return Reply.ok(
        form.list(EXPAND).contains("latest_charge")
            ? json.intentWithCharge(payment)
            : json.intent(payment));
  }
}
