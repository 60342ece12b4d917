package dev.roundtrip.payment.provider;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.step.Feed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/**
 * Follows Stripe's {@code refund.failed} events, so that no webhook is needed. Stripe does not
 * promise to list events in the order of their times, so each read goes back a little before the
 * newest event seen.
 */
final class StripeFeed implements Feed {
  private static final long OVERLAP_SECONDS = Duration.ofMinutes(10).toSeconds();

  /** Past this many in one overlap, an event prompts more than once. */
  private static final int MAX_REMEMBERED = 2000;

  /**
   * Stripe allows 500 reads a transaction over 30 days, or 10,000 if that is more. The first 20
   * transactions therefore add nothing, and their reads must fit beside the 8,640 regular ones.
   */
  private static final int READS_EARNED_BY_A_CHARGE = 40;

  /** Where the overlap starts, by Stripe's clock, and the events in it that have been seen. */
  private record Cursor(long from, List<String> seen) {
    static Cursor parse(String text) {
      List<String> words = List.of(text.split(" "));
      return text.isEmpty()
          ? new Cursor(0, List.of())
          : new Cursor(Long.parseLong(words.get(0)), words.subList(1, words.size()));
    }

    Cursor after(List<JsonNode> events) {
      long newest = events.stream().mapToLong(StripeFeed::created).max().orElse(0);
      long start = Math.max(from, newest - OVERLAP_SECONDS);
      return new Cursor(
          start,
          events.stream()
              .filter(event -> created(event) >= start)
              .map(StripeFeed::id)
              .limit(MAX_REMEMBERED)
              .toList());
    }

    String text() {
      return (from + " " + String.join(" ", seen)).strip();
    }
  }

  private final Stripe stripe;

  StripeFeed(Stripe stripe) {
    this.stripe = stripe;
  }

  @Override
  public CompletionStage<Page> since(String stored) {
    Cursor cursor = Cursor.parse(stored);
    return stripe
        .list("/events", Map.of("type", "refund.failed"), event -> created(event) >= cursor.from())
        .thenCompose(
            events ->
                orders(events.stream().filter(event -> !cursor.seen().contains(id(event))).toList())
                    .thenApply(orderIds -> new Page(orderIds, cursor.after(events).text())));
  }

  @Override
  public int readsEarnedByAnEffect() {
    return READS_EARNED_BY_A_CHARGE;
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
        : stripe.intent(payment.get()).thenApply(StripeFeed::orderId);
  }

  private static Optional<String> orderId(JsonNode object) {
    return Optional.ofNullable(object.path("metadata").path(Stripe.ORDER_ID).textValue());
  }

  private static String id(JsonNode event) {
    return ProviderResponse.required(event, "id");
  }

  private static long created(JsonNode event) {
    if (!event.path("created").isIntegralNumber()) {
      throw ProviderResponse.malformed();
    }
    return event.path("created").longValue();
  }
}
