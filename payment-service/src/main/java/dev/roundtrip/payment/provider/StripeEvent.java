package dev.roundtrip.payment.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.step.PaymentStatement;
import java.util.List;
import java.util.Optional;

/**
 * A Stripe event that is worth a look at its order, from the feed or from a webhook. Only ids are
 * kept, because the event's object holds a client secret and may be out of date.
 *
 * @param orderId absent from a dispute, and from a refund that was made by hand, though its payment
 *     may have one
 */
record StripeEvent(String id, Optional<String> orderId, Optional<String> paymentId) {
  private static final String SUCCEEDED = "payment_intent.succeeded";
  private static final String AUTHORISED = "payment_intent.amount_capturable_updated";
  private static final String CANCELLED = "payment_intent.canceled";
  private static final String REFUND_FAILED = "refund.failed";
  private static final String REFUNDED = "refund.created";
  private static final String DISPUTED = "charge.dispute.created";
  private static final String DISPUTE_CLOSED = "charge.dispute.closed";

  /** All that is certain to tell of a lost dispute that is won after all. */
  private static final String REINSTATED = "charge.dispute.funds_reinstated";

  /** A decline is not among them: it changes nothing, and the buyer tries again. */
  static final List<String> TYPES =
      List.of(
          SUCCEEDED,
          AUTHORISED,
          CANCELLED,
          REFUND_FAILED,
          REFUNDED,
          DISPUTED,
          DISPUTE_CLOSED,
          REINSTATED);

  /** Empty for what can only be the echo of our own call, such as a plain charge. */
  static Optional<StripeEvent> of(JsonNode event) {
    JsonNode object = event.path("data").path("object");
    boolean byBuyer = object.path("metadata").path(NewIntent.MODE).asText().equals(NewIntent.BUYER);
    boolean news =
        switch (event.path("type").asText()) {
          case REFUND_FAILED, DISPUTED, DISPUTE_CLOSED, REINSTATED -> true;
          case REFUNDED -> !object.path("metadata").has(PaymentStatement.ATTEMPT);
          case AUTHORISED -> byBuyer;
          case SUCCEEDED, CANCELLED ->
              byBuyer || object.path("capture_method").asText().equals("manual");
          default -> false;
        };
    return news
        ? Optional.of(
            new StripeEvent(
                event.path("id").asText(),
                orderIdOf(object),
                ProviderResponse.token(object, "payment_intent")))
        : Optional.empty();
  }

  static Optional<String> orderIdOf(JsonNode object) {
    return Optional.ofNullable(object.path("metadata").path(Stripe.ORDER_ID).textValue());
  }
}
