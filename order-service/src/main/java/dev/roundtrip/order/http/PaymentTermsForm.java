package dev.roundtrip.order.http;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.NewOrder;
import dev.roundtrip.api.orders.PaymentTerms;
import dev.roundtrip.base.Durations;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Terms;
import dev.roundtrip.schemas.Terms.Mode;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Reads how an order is to be paid. A field that does not fit the mode is refused. */
final class PaymentTermsForm {
  private PaymentTermsForm() {}

  static Order.Payment accept(NewOrder body) {
    PaymentTerms asked = body.payment();
    Order.Payment payment = asked == null ? Order.Payment.USUAL : accept(asked);
    boolean charge = payment.mode() == Mode.CHARGE;
    onlyIf(charge, "charge", "paymentMethod", body.paymentMethod());
    if (charge && body.amount() > 0 && body.paymentMethod() == null) {
      throw Problem.invalid("paymentMethod", "is missing");
    }
    return payment;
  }

  private static Order.Payment accept(PaymentTerms asked) {
    Mode mode = asked.mode() == null ? Mode.CHARGE : Mode.valueOf(asked.mode().name());
    boolean buyerAbsent = requireNonNullElse(asked.buyerAbsent(), false);
    onlyIf(
        mode == Mode.CHARGE || !buyerAbsent, "charge", "payment.buyerAbsent", asked.buyerAbsent());
    onlyIf(!mode.manual(), "charge or buyer", "payment.capture", asked.capture());
    onlyIf(mode.waits(), "buyer or transfer", "payment.within", asked.within());
    onlyIf(mode == Mode.PAID, "paid", "payment.reference", asked.reference());
    if (mode == Mode.PAID && asked.reference() == null) {
      throw Problem.invalid("payment.reference", "is missing");
    }
    return new Order.Payment(
        buyerAbsent,
        mode,
        asked.capture() == null ? null : Terms.Capture.valueOf(asked.capture().name()),
        asked.within() == null ? null : within(asked.within()).toMillis(),
        asked.reference());
  }

  static PaymentTerms viewOf(Terms terms) {
    return new PaymentTerms(
        PaymentTerms.Mode.valueOf(terms.mode().name()),
        terms.mode().manual() ? null : PaymentTerms.Capture.valueOf(terms.capture().name()),
        null,
        null,
        null);
  }

  private static Duration within(String text) {
    return Durations.parse(text)
        .filter(time -> !time.isZero() && time.compareTo(Terms.MAX_WITHIN) <= 0)
        .orElseThrow(
            () ->
                Problem.invalid(
                    "payment.within",
                    "must be a time such as 30m or 3d, above zero and up to 30d"));
  }

  private static void onlyIf(boolean fits, String modes, String field, @Nullable Object given) {
    if (given != null && !fits) {
      throw Problem.invalid(field, "is only for an order whose payment.mode is " + modes);
    }
  }
}
