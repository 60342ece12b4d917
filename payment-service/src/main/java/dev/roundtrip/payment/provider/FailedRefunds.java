package dev.roundtrip.payment.provider;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.step.FailedUndos;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/**
 * Follows Stripe's {@code refund.failed} events, so that no webhook is needed. The cursor is the
 * newest event seen. Reading from the top down to it still works once Stripe, after 30 days, has
 * forgotten that event.
 */
final class FailedRefunds implements FailedUndos {
  private final Stripe stripe;

  FailedRefunds(Stripe stripe) {
    this.stripe = stripe;
  }

  @Override
  public CompletionStage<Page> since(String cursor) {
    return stripe
        .list("/events", Map.of("type", "refund.failed"), cursor)
        .thenCompose(
            events -> {
              String newest =
                  events.isEmpty() ? cursor : ProviderResponse.required(events.get(0), "id");
              return orders(events).thenApply(orderIds -> new Page(orderIds, newest));
            });
  }

  /** One after another, so that a long list is no burst of requests. */
  private CompletionStage<List<String>> orders(List<JsonNode> events) {
    List<String> orderIds = new ArrayList<>();
    CompletionStage<?> done = completedFuture(orderIds);
    for (JsonNode event : events) {
      done =
          done.thenCompose(previous -> orderOf(event.path("data").path("object")))
              .thenAccept(orderId -> orderId.ifPresent(orderIds::add));
    }
    return done.thenApply(last -> orderIds);
  }

  /** A refund made by hand has no order id, though its payment may. */
  private CompletionStage<Optional<String>> orderOf(JsonNode refund) {
    Optional<String> payment = ProviderResponse.token(refund, "payment_intent");
    return orderId(refund).isPresent() || payment.isEmpty()
        ? completedFuture(orderId(refund))
        : stripe.intent(payment.get()).thenApply(FailedRefunds::orderId);
  }

  private static Optional<String> orderId(JsonNode object) {
    return Optional.ofNullable(object.path("metadata").path(Stripe.ORDER_ID).textValue());
  }
}
