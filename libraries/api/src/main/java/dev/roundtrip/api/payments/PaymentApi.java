package dev.roundtrip.api.payments;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Operation;

/** The payment service's own operations. */
public final class PaymentApi {
  public static final Operation<Void, OpenPayment> READ =
      Operation.get(
          "readPayment",
          "/payments/{orderId}",
          "What the buyer's browser needs, while the order waits for it",
          OpenPayment.class);
  public static final Operation<Void, PaymentCheck> CHECK =
      Operation.post(
          "checkPayment",
          "/payments/{orderId}/check",
          "Look at the payment now, because the buyer is back",
          Void.class,
          PaymentCheck.class);
  public static final Operation<byte[], PaymentCheck> STRIPE_WEBHOOK =
      Operation.post(
              "receiveStripeWebhook",
              "/hooks/stripe",
              "Takes Stripe's signed event as a reason to look",
              byte[].class,
              PaymentCheck.class)
          .that(Operation.Trait.FOREIGN);

  /** A payment that the buyer can make. */
  public record OpenPayment(
      String paymentId,
      @Doc("For this order's buyer alone. Never store or log it") String clientSecret) {
    @Override
    public String toString() {
      return "the payment " + paymentId;
    }
  }

  /** The look comes after this answer. The order's view shows what it finds. */
  public record PaymentCheck(@Doc("Whether the order was waiting for its buyer") boolean awaited) {}

  private PaymentApi() {}
}
