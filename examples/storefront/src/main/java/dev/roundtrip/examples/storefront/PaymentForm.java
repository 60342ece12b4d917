package dev.roundtrip.examples.storefront;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.payments.PaymentApi.OpenPayment;
import java.net.URI;

/** Where the buyer pays. No card number passes through the shop or through Roundtrip. */
public sealed interface PaymentForm {
  /** Stripe's Payment Element, on the shop's own page. */
  record Stripe(String publishableKey) implements PaymentForm {
    public Stripe {
      if (!publishableKey.startsWith("pk_")) {
        throw new IllegalArgumentException(
            "Every buyer sees this key, so give Stripe's publishable one, which starts with pk_.");
      }
    }
  }

  /** The page of the sandbox at an address. */
  record Sandbox(URI address) implements PaymentForm {
    public static final Sandbox BESIDE_THE_SHOP = new Sandbox(URI.create(""));

    String pageFor(OpenPayment payment, String returnUrl, String language) {
      return "%s/sandbox/pay/%s?client_secret=%s&return_url=%s&lang=%s"
          .formatted(
              address,
              Call.escape(payment.paymentId()),
              Call.escape(payment.clientSecret()),
              Call.escape(returnUrl),
              language);
    }
  }
}
