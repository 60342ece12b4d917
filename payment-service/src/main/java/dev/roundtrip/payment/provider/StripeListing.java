package dev.roundtrip.payment.provider;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.CardAmounts;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.step.Listing;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Lists the PaymentIntents, the refunds and the disputes that were created since a time. Whatever
 * else has happened to older payments comes through the {@link StripeFeed}. After a gap for which
 * Stripe no longer has the events, older refunds that have failed and older disputes are listed
 * too.
 */
final class StripeListing implements Listing {
  /** Stripe's clock may be behind ours, and a repeated request gets an intent that is older. */
  private static final Duration MARGIN = Duration.ofMinutes(1);

  private static final Duration EVENTS_SURELY_KEPT = Duration.ofDays(29);
  private static final Duration REFUNDS_FAIL_WITHIN = Duration.ofDays(45);
  private static final Duration DISPUTES_END_WITHIN = Duration.ofDays(180);

  /** A position is one of these, and after a space the id of the last item read. */
  private enum Book {
    INTENTS("/payment_intents", MARGIN),
    REFUNDS("/refunds", MARGIN),
    DISPUTES("/disputes", MARGIN),
    OLDER_REFUNDS("/refunds", REFUNDS_FAIL_WITHIN),
    ALL_DISPUTES("/disputes", DISPUTES_END_WITHIN);

    final String path;
    final Duration reach;

    Book(String path, Duration reach) {
      this.path = path;
      this.reach = reach;
    }
  }

  private final Stripe stripe;

  StripeListing(Stripe stripe) {
    this.stripe = stripe;
  }

  @Override
  public CompletionStage<Page> since(Instant from, String position) {
    String[] words = position.split(" ", 2);
    Book book = position.isEmpty() ? Book.INTENTS : Book.valueOf(words[0]);
    Map<String, String> filter =
        Map.of("created[gte]", Long.toString(from.minus(book.reach).getEpochSecond()));
    return stripe
        .page(book.path, filter, words.length > 1 ? words[1] : "")
        .thenCompose(
            page -> {
              String next =
                  page.next()
                      .map(last -> book + " " + last)
                      .orElseGet(() -> after(book, from, page.time()));
              if (book == Book.INTENTS) {
                return completedFuture(
                    new Page(
                        page.items().stream().flatMap(it -> effectOf(it).stream()).toList(),
                        List.of(),
                        next));
              }
              return changes(book, page.items()).thenApply(all -> new Page(List.of(), all, next));
            });
  }

  private static @Nullable String after(Book book, Instant from, Instant now) {
    return switch (book) {
      case INTENTS -> Book.REFUNDS.name();
      case REFUNDS ->
          from.plus(EVENTS_SURELY_KEPT).isBefore(now)
              ? Book.OLDER_REFUNDS.name()
              : Book.DISPUTES.name();
      case OLDER_REFUNDS -> Book.ALL_DISPUTES.name();
      case DISPUTES, ALL_DISPUTES -> null;
    };
  }

  /** Empty for somebody else's, and for one that only we can confirm and have not. */
  private static Optional<Effect> effectOf(JsonNode json) {
    Intent intent = new Intent(json);
    boolean stands =
        Set.of("succeeded", "processing", "requires_capture").contains(intent.status());
    State unpaid = intent.cancelled() ? State.UNDONE : State.OPEN;
    boolean payable = json.path("metadata").path(NewIntent.MODE).asText().equals(NewIntent.BUYER);
    return StripeEvent.orderIdOf(json)
        .filter(any -> stands || payable || intent.cancelled())
        .map(
            orderId ->
                Effect.payment(
                    orderId,
                    intent.id(),
                    stands ? State.STANDS : unpaid,
                    amountOf(json),
                    currencyOf(json)));
  }

  /**
   * One after another, because a refund by hand and a dispute each take a read to find their order.
   */
  private CompletionStage<List<Change>> changes(Book book, List<JsonNode> items) {
    List<Change> changes = new ArrayList<>();
    CompletionStage<?> done = completedFuture(changes);
    for (JsonNode item : items) {
      Optional<String> paymentId = ProviderResponse.token(item, "payment_intent");
      boolean refund =
          book.path.equals(Book.REFUNDS.path) && StripeRefunds.refundOf(item).failure() == null;
      if (paymentId.isEmpty() || (book == Book.OLDER_REFUNDS && refund)) {
        continue;
      }
      // A failure is news even to a step that knows the refund.
      String id = ProviderResponse.required(item, "id") + (refund ? "" : "-changed");
      done =
          done.thenCompose(previous -> stripe.orderOf(StripeEvent.orderIdOf(item), paymentId))
              .thenAccept(
                  order ->
                      order.ifPresent(
                          orderId ->
                              changes.add(
                                  new Change(
                                      orderId, paymentId.get(), id, refund ? amountOf(item) : 0))));
    }
    return done.thenApply(last -> changes);
  }

  private static long amountOf(JsonNode money) {
    return CardAmounts.toMinorUnits(Stripe.number(money, "amount"), currencyOf(money));
  }

  private static String currencyOf(JsonNode money) {
    return ProviderResponse.required(money, "currency").toUpperCase(Locale.ROOT);
  }
}
