package dev.roundtrip.sandbox.stripe;

import dev.roundtrip.base.Konbini;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.Card;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.core.Payment.Capture;
import dev.roundtrip.sandbox.core.Payment.Terms;
import dev.roundtrip.sandbox.core.PaymentRules;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads the parameters of a new PaymentIntent, and refuses what Stripe would. */
final class IntentForm {
  static final String METHODS = "payment_method_types";
  static final String EXCLUDED_METHODS = "excluded_payment_method_types";

  private static final long MAX_AMOUNT = 99_999_999;
  private static final Map<String, Integer> MIN_AMOUNTS =
      Map.of("USD", 50, "EUR", 50, "CAD", 50, "AUD", 50, "CHF", 50, "GBP", 30, "JPY", 50);
  private static final Map<String, Integer> MULTIPLES =
      Map.of("ISK", 100, "UGX", 100, "BHD", 10, "JOD", 10, "KWD", 10, "OMR", 10, "TND", 10);
  private static final String EXPIRES_AT = "payment_method_options[konbini][expires_at]";
  private static final String EXPIRES_AFTER = "payment_method_options[konbini][expires_after_days]";
  private static final int MAX_VOUCHER_DAYS = 60;
  private static final ZoneId JAPAN = ZoneId.of("Asia/Tokyo");

  private IntentForm() {}

  static Payment read(Form form, Bank bank) {
    String currency = form.text("currency").toUpperCase(Locale.ROOT);
    if (!currency.matches("[A-WYZ][A-Z]{2}|X(AF|CD|OF|PF)")) {
      throw StripeError.invalid(null, "No such currency.").about("currency");
    }
    long amount = amount(form, currency);
    Capture capture = capture(form);
    List<String> methods = form.list(METHODS);
    boolean konbini =
        Konbini.takes(amount, currency)
            && capture != Capture.MANUAL
            && (methods.isEmpty() || methods.contains("konbini"))
            && !form.list(EXCLUDED_METHODS).contains("konbini");
    return Payment.open(
        bank.newId(),
        amount,
        currency,
        form.metadata(),
        card(form).orElse(null),
        new Terms(capture, konbini ? voucherExpiry(form, bank) : null));
  }

  static Optional<Card> card(Form form) {
    Optional<String> method = form.optional("payment_method");
    if (method.isPresent() && !method.get().startsWith("pm_")) {
      throw StripeError.missing(400, "payment_method");
    }
    return method.map(Card::of);
  }

  private static long amount(Form form, String currency) {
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
    return amount;
  }

  private static Capture capture(Form form) {
    if (manual(form, "capture_method")) {
      return Capture.MANUAL;
    }
    return manual(form, "payment_method_options[card][capture_method]")
        ? Capture.MANUAL_FOR_CARDS
        : Capture.AUTOMATIC;
  }

  private static boolean manual(Form form, String name) {
    return switch (form.optional(name).orElse("automatic")) {
      case "manual" -> true;
      case "automatic", "automatic_async" -> false;
      default -> throw StripeError.invalid(null, "No such capture method.").about(name);
    };
  }

  private static long voucherExpiry(Form form, Bank bank) {
    Optional<Long> second = form.optionalNumber(EXPIRES_AT);
    if (second.isPresent()) {
      long secondsLeft = second.get() - Instant.now().getEpochSecond();
      if (secondsLeft <= 0 || secondsLeft > Duration.ofDays(MAX_VOUCHER_DAYS).toSeconds()) {
        throw StripeError.invalid(null, "It must be within the next 60 days.").about(EXPIRES_AT);
      }
      return bank.onOwnClock(second.get() * 1000);
    }
    long days = form.optionalNumber(EXPIRES_AFTER).orElse(PaymentRules.USUAL_VOUCHER_TIME.toDays());
    if (days > MAX_VOUCHER_DAYS) {
      throw StripeError.invalid(null, "It must be from 1 to 60.").about(EXPIRES_AFTER);
    }
    return Instant.ofEpochMilli(bank.now())
        .atZone(JAPAN)
        .plusDays(days)
        .with(LocalTime.of(23, 59, 59))
        .toInstant()
        .toEpochMilli();
  }
}
