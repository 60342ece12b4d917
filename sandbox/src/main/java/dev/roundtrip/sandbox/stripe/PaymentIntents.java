package dev.roundtrip.sandbox.stripe;

import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.Card;
import dev.roundtrip.sandbox.core.Operation;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.core.Payment.Status;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** {@code /v1/payment_intents}. */
final class PaymentIntents {
  private static final long MAX_AMOUNT = 99_999_999;
  private static final Map<String, Integer> MIN_AMOUNTS =
      Map.of("USD", 50, "EUR", 50, "CAD", 50, "AUD", 50, "CHF", 50, "GBP", 30, "JPY", 50);
  private static final Map<String, Integer> MULTIPLES =
      Map.of("ISK", 100, "UGX", 100, "BHD", 10, "JOD", 10, "KWD", 10, "OMR", 10, "TND", 10);
  private static final String FAIL_CHALLENGE = "error_on_requires_action";
  private static final String OFF_SESSION = "off_session";

  private final Bank bank;
  private final Calls calls;

  PaymentIntents(Bank bank, Calls calls) {
    this.bank = bank;
    this.calls = calls;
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
            "confirm",
            FAIL_CHALLENGE,
            OFF_SESSION);
    Payment payment = draft(form);
    if (form.flag("confirm")) {
      return calls.write(
          Operation.CHARGE,
          request,
          form,
          () -> charge(bank.record(payment), form, false),
          () -> charge(bank.record(payment), form, true));
    }
    if (form.flag(FAIL_CHALLENGE) || form.flag(OFF_SESSION)) {
      throw StripeError.invalid(null, "This parameter needs confirm=true.")
          .about(form.flag(OFF_SESSION) ? OFF_SESSION : FAIL_CHALLENGE);
    }
    return calls.write(request, form, () -> shown(bank.record(payment))).now();
  }

  private Payment draft(Form form) {
    String currency = form.text("currency").toUpperCase(Locale.ROOT);
    if (!currency.matches("[A-WYZ][A-Z]{2}|X(AF|CD|OF|PF)")) {
      throw StripeError.invalid(null, "No such currency.").about("currency");
    }
    long amount = form.number("amount");
    if (amount < MIN_AMOUNTS.getOrDefault(currency, 1)) {
      throw StripeError.invalid("amount_too_small", "The amount is too small.").about("amount");
    }
    if (amount > MAX_AMOUNT) {
      throw StripeError.invalid("amount_too_large", "The amount is too large.").about("amount");
    }
    if (amount % MULTIPLES.getOrDefault(currency, 1) != 0) {
      throw StripeError.invalid("invalid_charge_amount", "The amount is too fine.").about("amount");
    }
    Optional<Card> card = card(form);
    return new Payment(
        bank.newId(),
        amount,
        currency,
        form.metadata(),
        card.orElse(Card.GOOD),
        card.isPresent() ? Status.OPEN : Status.AWAITING_CARD,
        List.of());
  }

  private static Optional<Card> card(Form form) {
    Optional<String> method = form.optional("payment_method");
    if (method.isPresent() && !method.get().startsWith("pm_")) {
      throw StripeError.missing(400, "payment_method");
    }
    return method.map(Card::of);
  }

  CompletionStage<Reply> confirm(Request request) {
    Form form = new Form(request, "payment_method", FAIL_CHALLENGE, OFF_SESSION);
    return calls.write(
        Operation.CHARGE,
        request,
        form,
        () -> charge(named(request), form, false),
        () -> charge(named(request), form, true));
  }

  /** One at a time, so that of two confirmations only one is told that it has charged. */
  private synchronized Reply charge(Payment known, Form form, boolean decline) {
    Payment payment =
        card(form)
            .map(card -> bank.reopen(known, card))
            .or(() -> bank.find(known.id()))
            .orElse(known);
    if (payment.status() != Status.OPEN) {
      return wrongState(payment);
    }
    Card card = decline ? Card.DECLINED : payment.card();
    if (card == Card.CHALLENGED && !form.flag(FAIL_CHALLENGE) && !form.flag(OFF_SESSION)) {
      return shown(bank.challenge(payment));
    }
    Payment after = bank.charge(payment, card);
    if (after.status() == Status.DECLINED) {
      return Reply.json(
          402,
          Map.of(
              "error", StripeJson.cardError(card).set("payment_intent", StripeJson.intent(after))));
    }
    return card == Card.SERVER_ERROR ? StripeError.failed(500).reply() : shown(after);
  }

  CompletionStage<Reply> cancel(Request request) {
    Form form = new Form(request, "cancellation_reason");
    return calls.write(
        Operation.LOOKUP, request, form, () -> cancelNamed(request), Calls::refusedLookup);
  }

  private synchronized Reply cancelNamed(Request request) {
    Payment payment = named(request);
    return payment.ended() ? wrongState(payment) : shown(bank.cancel(payment));
  }

  CompletionStage<Reply> retrieve(Request request) {
    return calls.read(() -> shown(named(request)));
  }

  CompletionStage<Reply> list(Request request) {
    Form form = Pages.form(request);
    return calls.read(
        () -> Pages.page(form, id -> bank.paymentsBefore(id).map(StripeJson::intent)));
  }

  private Payment named(Request request) {
    return bank.find(request.id("id")).orElseThrow(() -> StripeError.missing(404, "intent"));
  }

  private static Reply shown(Payment payment) {
    return Reply.ok(StripeJson.intent(payment));
  }

  private static Reply wrongState(Payment payment) {
    return StripeError.invalid(
            "payment_intent_unexpected_state",
            "This cannot be done in the status " + StripeJson.intent(payment).path("status") + ".")
        .reply();
  }
}
