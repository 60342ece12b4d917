package dev.roundtrip.order.http;

import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Terms;

/**
 * What the settings say about paying.
 *
 * @param usualCapture when an order is captured unless it says otherwise
 * @param chargesOnly whether the provider speaks the step protocol, which can only charge
 */
public record PaymentOptions(Terms.Capture usualCapture, boolean chargesOnly) {
  private static final String CAPTURE = "payment.capture";
  private static final String NOT_OVER_HTTP = " needs Stripe, and payment.protocol is http";

  public static PaymentOptions from(Settings settings) {
    boolean chargesOnly = settings.text("payment.protocol").equals("http");
    Terms.Capture capture =
        switch (settings.text(CAPTURE)) {
          case "checkout" -> Terms.Capture.CHECKOUT;
          case "dispatch" -> Terms.Capture.DISPATCH;
          default -> throw settings.invalid(CAPTURE, "checkout or dispatch");
        };
    if (chargesOnly && capture == Terms.Capture.DISPATCH) {
      throw settings.invalid(CAPTURE, "checkout, because dispatch" + NOT_OVER_HTTP);
    }
    return new PaymentOptions(capture, chargesOnly);
  }

  void check(Order order) {
    Terms terms = order.terms(usualCapture);
    if (chargesOnly && terms != null && !terms.mode().manual()) {
      throw terms.mode() == Terms.Mode.BUYER
          ? Problem.invalid("payment.mode", "buyer" + NOT_OVER_HTTP)
          : Problem.invalid(CAPTURE, "at dispatch" + NOT_OVER_HTTP);
    }
  }
}
