package dev.roundtrip.payment.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.runtime.provider.Trouble;
import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.sandbox.rig.Script;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The feed on lists that the sandbox never gives. */
class StripeFeedTest {
  private static final String EVENTS = "GET /v1/events";

  @AutoClose final Script stripe = new Script();
  private Instant now = Instant.parse("2027-01-01T00:00:00Z");
  private final Feed feed = StripePayments.from(stripe.host("payment")).feedOn(() -> now);
  private String cursor = "";

  @Test
  void aFailedRefundByHandIsTracedToItsOrder() {
    lists(event("refund.failed", "2", 1, "'payment_intent': 'pi_1'"));
    stripe.on("GET /v1/payment_intents/pi_1", 200, "{'metadata': {'order_id': 'ORD-1'}}");

    assertThat(read()).containsExactly("ORD-1");
  }

  @Test
  void anEventThatIsListedLatePromptsOnceAndTheOthersNotAgain() {
    lists(paid("newest", 9000), paid("old", 1000));
    assertThat(read()).containsExactly("newest", "old");

    lists(paid("newest", 9000));
    assertThat(read()).isEmpty();
    assertThat(stripe.lastUri()).contains("created[gte]=8990");

    now = now.plus(Duration.ofMinutes(5));
    lists(paid("newest", 9000), paid("late", 8500));
    assertThat(read()).containsExactly("late");
    assertThat(stripe.lastUri()).contains("created[gte]=8400");
  }

  @Test
  void aPageThatWasNotCommittedIsNamedAgain() {
    lists(paid("first", 9000));
    read();
    String committed = cursor;
    lists(paid("second", 9000), paid("first", 9000));
    assertThat(read()).containsExactly("second");

    cursor = committed;
    lists(paid("second", 9000), paid("first", 9000));
    assertThat(read()).contains("second");
  }

  @Test
  void anIdleShopStopsReadingItsLastEvents() {
    for (int hour = 0; hour < 2; hour++) {
      lists(paid("last", 9000));
      read();
      now = now.plus(Duration.ofHours(1));
    }
    lists();
    read();

    assertThat(stripe.lastUri()).contains("created[gte]=9001");
  }

  @Test
  void aLongBacklogIsReadInPartsAndHoldsUpNothingNew() {
    lists(
        IntStream.rangeClosed(0, 5000)
            .mapToObj(i -> event("payment_intent.succeeded", "plain" + i, 90_000 - i, ""))
            .toArray(String[]::new));
    assertThat(read()).isEmpty();

    lists(paid("new", 90_001));
    lists(paid("old", 100));
    assertThat(read()).containsExactly("new", "old");
    assertThat(stripe.lastUri()).contains("created[gte]=0&created[lte]=85000");

    lists();
    assertThat(read()).isEmpty();
  }

  @Test
  void aPageThatFailsIsReadLaterAndThoseBeforeItPromptNow() {
    stripe.on(EVENTS, 200, "{'has_more': true, 'data': [" + paid("new", 9000) + "]}");
    stripe.on(EVENTS, 500, "{}");
    assertThat(read()).containsExactly("new");

    lists();
    lists(paid("new", 9000), paid("old", 100));
    assertThat(read()).containsExactly("old");
    assertThat(stripe.lastUri()).contains("created[gte]=0&created[lte]=9000");
  }

  @Test
  void aReadThatFailsDoesNotAskAgainWhoseAPaymentIs() {
    String first = event("refund.failed", "1", 2, "'payment_intent': 'pi_1'");
    String second = event("refund.failed", "2", 1, "'payment_intent': 'pi_2'");
    lists(first, second);
    stripe.on("GET /v1/payment_intents/pi_1", 200, "{'metadata': {'order_id': 'ORD-1'}}");
    stripe.on("GET /v1/payment_intents/pi_2", 429, "{}");
    assertThatThrownBy(this::read).hasRootCauseInstanceOf(Trouble.class);

    lists(first, second);
    stripe.on("GET /v1/payment_intents/pi_2", 200, "{'metadata': {'order_id': 'ORD-2'}}");
    assertThat(read()).containsExactly("ORD-1", "ORD-2");
  }

  @Test
  void aPaymentThatCannotBeReadAtFirstDoesNotFailThePage() {
    lists(event("refund.failed", "1", 1, "'payment_intent': 'pi_1'"));
    stripe.on("GET /v1/payment_intents/pi_1", 503, "{}");
    stripe.on("GET /v1/payment_intents/pi_1", 200, "{'metadata': {'order_id': 'ORD-1'}}");

    assertThat(read()).containsExactly("ORD-1");
  }

  private List<String> read() {
    Feed.Page page = feed.since(cursor).toCompletableFuture().join();
    cursor = page.cursor();
    return page.orderIds();
  }

  private void lists(String... events) {
    stripe.on(EVENTS, 200, "{'data': [" + String.join(",", events) + "]}");
  }

  private static String paid(String orderId, long created) {
    String metadata = "'metadata': {'order_id': '" + orderId + "', 'payment_mode': 'buyer'}";
    return event("payment_intent.succeeded", orderId, created, metadata);
  }

  private static String event(String type, String id, long created, String fields) {
    return "{'id': 'evt_%s', 'type': '%s', 'created': %d, 'data': {'object': {%s}}}"
        .formatted(id, type, created, fields);
  }
}
