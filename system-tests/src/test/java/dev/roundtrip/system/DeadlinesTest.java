package dev.roundtrip.system;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static dev.roundtrip.system.Views.awaitEvent;
import static dev.roundtrip.system.Views.endedAs;
import static dev.roundtrip.system.Views.outstanding;
import static dev.roundtrip.system.Views.status;
import static dev.roundtrip.system.Views.timeOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Providers that do not answer, and a payment service or a broker that stops. */
class DeadlinesTest {
  private static RestartableShop site;
  private static Shop shop;

  @BeforeAll
  static void start() throws IOException {
    site = new RestartableShop(Map.of("shipping.deadline", "4s", "payment.timeout", "5s"));
    shop = site.shop();
    shop.setStock("mug", 1000);
  }

  @AfterEach
  void clearFaults() {
    shop.faults("{}");
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @Test
  void threeHundredChargesThatNeverAnswerAreAllRefundedUnaided() {
    site.startPayment("3s");
    shop.setStock("night", 300);
    shop.faults("{'charge': {'mode': 'loseAnswer'}, 'lookup': {'mode': 'down'}}");
    List<String> ids = IntStream.range(0, 300).mapToObj(at -> "night-" + at).toList();

    List<JsonNode> views = shop.waiting().placeAll(ids.stream().map(id -> order(id, "night", 1)));

    assertThat(views)
        .allSatisfy(
            view -> {
              assertThat(view.get("reason").asText()).isEqualTo("TIMED_OUT");
              assertThat(outstanding(view)).containsExactly("payment");
            });
    assertThat(shop.available("night")).isEqualTo(300);
    assertThat(shop.ledger("charges", "night-")).hasSize(300);
    assertThat(shop.ledger("refunds", "night-")).isEmpty();
    assertThat(shop.get("/status/orders").ok().at("/inDoubt/JPY").asLong()).isEqualTo(300 * 5000);

    shop.faults("{}");

    ids.forEach(id -> shop.awaitView(id, endedAs("FAILED")));
    assertThat(shop.ledger("refunds", "night-"))
        .extracting(refund -> refund.get("orderId").asText())
        .containsExactlyInAnyOrderElementsOf(ids);
    // The deadline runs from the first call, which follows the reservation, so this is a bound.
    System.out.println(
        "Stock was back within this many ms of the deadline: "
            + ids.stream()
                .mapToLong(
                    id ->
                        Duration.between(
                                timeOf(shop, id, "Reserved").plusSeconds(3),
                                timeOf(shop, id, "Released"))
                            .toMillis())
                .max()
                .orElseThrow());
  }

  @Test
  void aChargeThatStaysInDoubtNeedsAttentionUntilTheProviderAnswers() {
    site.startPayment("2s", "200ms");
    shop.faults("{'charge': {'mode': 'loseAnswer'}, 'lookup': {'mode': 'down'}}");
    shop.post("/orders", order("silent", "mug", 1)).ok();

    shop.awaitView("silent", Views::needsAttention);
    JsonNode overview = shop.get("/status/orders").ok();
    assertThat(overview.at("/inDoubt/JPY").asLong()).isEqualTo(5000);
    assertThat(overview.at("/owed/JPY").asLong()).isZero();

    shop.faults("{}");

    shop.awaitView("silent", endedAs("FAILED"));
    assertThat(shop.ledger("refunds", "silent")).hasSize(1);
  }

  @Test
  void aLabelBoughtAfterItsDeadlineIsVoidedAndTheChargeRefunded() {
    site.startPayment("60s");
    shop.faults("{'label': {'mode': 'loseAnswer', 'latencyMs': 4500}}");

    assertThat(shop.place(order("late-label", "mug", 1)).get("reason").asText())
        .isEqualTo("TIMED_OUT");

    shop.awaitView("late-label", endedAs("FAILED"));
    assertThat(shop.eventTypes("late-label"))
        .contains("LateLabelFound")
        .doesNotContain("ShipmentArranged");
    assertThat(shop.ledger("labels", "late-label"))
        .singleElement()
        .matches(label -> label.get("voided").asBoolean());
    assertThat(shop.ledger("refunds", "late-label")).hasSize(1);
  }

  @Test
  void aDeadlineSurvivesARestartAndALateChargeIsRefunded() {
    site.startPayment("3s");
    shop.faults(
        "{'charge': {'mode': 'loseAnswer', 'latencyMs': 4000}, 'lookup': {'mode': 'down'}}");
    shop.post("/orders", order("restart", "mug", 1)).ok();
    awaitEvent(shop, "restart", "ChargeStarted");

    // Only the stored deadline can end the order before its hold does.
    site.startPayment("1h");

    assertThat(shop.waiting().view("restart").get("reason").asText()).isEqualTo("TIMED_OUT");
    eventually().until(() -> !shop.ledger("charges", "restart").isEmpty());
    shop.faults("{}");
    shop.awaitView("restart", endedAs("FAILED"));
    assertThat(shop.eventTypes("restart")).endsWith("LateChargeFound", "Refunded");
    assertThat(shop.ledger("refunds", "restart")).hasSize(1);
  }

  @Test
  void aPauseSurvivesARestartAndOutlastsTheDeadline() {
    Shop payment = site.startPayment("3s");
    // One order has sent a charge that had no effect. While paused it is only looked for, slowly.
    shop.faults("{'charge': {'mode': 'down'}, 'lookup': {'latencyMs': 4000}}");
    shop.post("/orders", order("paused-started", "mug", 1)).ok();
    awaitEvent(shop, "paused-started", "ChargeStarted");
    payment.post("/steps/payment/pause", "").ok();

    site.startPayment("3s");
    shop.post("/orders", order("paused-new", "mug", 1)).ok();

    assertThat(payment.get("/status/steps/payment").ok().get("paused").asBoolean()).isTrue();
    Instant deadline = deadlineOf(payment, "paused-started");
    eventually()
        .until(
            () ->
                !status(shop.view("paused-started")).equals("PENDING")
                    || deadlineOf(payment, "paused-started").isAfter(deadline));
    shop.faults("{}");
    eventually()
        .until(() -> payment.get("/status/steps/payment").ok().get("callsInFlight").asInt() == 0);
    assertThat(shop.ledger("charges", "paused-")).isEmpty();

    payment.post("/steps/payment/resume", "").ok();

    assertThat(status(shop.waiting().view("paused-new"))).isEqualTo("COMPLETED");
    assertThat(status(shop.waiting().view("paused-started"))).isEqualTo("COMPLETED");
    assertThat(shop.ledger("charges", "paused-")).hasSize(2);
  }

  @Test
  void aRefundWhoseAnswerIsLostIsMadeOnceEvenAfterTheProvidersKeysHaveExpired() throws IOException {
    site.startPayment("60s");
    shop.place(order("lost-refund", "mug", 1));
    Object refund = Map.of("id", "r", "amount", 2000);
    shop.faults("{'refund': {'mode': 'loseAnswer'}}");
    shop.post("/orders/lost-refund/refunds", refund).ok();
    eventually().until(() -> !shop.ledger("refunds", "lost-refund").isEmpty());

    shop.post("/sandbox/clock", Map.of("advance", "25h")).ok();
    shop.faults("{}");
    JsonNode view = shop.waiting().post("/orders/lost-refund/refunds", refund).ok();

    assertThat(view.at("/money/refunded").asLong()).isEqualTo(2000);
    assertThat(shop.ledger("refunds", "lost-refund")).hasSize(1);
  }

  @Test
  void whenKafkaStopsDuringAChargeNoOrderIsLostOrChargedTwice() throws IOException {
    site.startPayment("60s");
    shop.faults("{'charge': {'latencyMs': 2000}}");
    shop.post("/orders", order("outage-charged", "mug", 1)).ok();
    awaitEvent(shop, "outage-charged", "ChargeStarted");

    site.stopBroker();
    eventually().until(() -> !shop.ledger("charges", "outage-charged").isEmpty());
    shop.faults("{}");
    shop.post("/sandbox/clock", Map.of("advance", "25h")).ok();
    var sent =
        IntStream.range(0, 20)
            .mapToObj(at -> shop.send("POST", "/orders", order("outage-" + at, "mug", 1)))
            .toList();
    site.startBroker();

    shop.awaitView("outage-charged", endedAs("COMPLETED"));
    for (int at = 0; at < sent.size(); at++) {
      String id = "outage-" + at;
      int answer = sent.get(at).join().status();
      assertThat(answer).isIn(202, 503);
      if (answer == 503) {
        shop.post("/orders", order(id, "mug", 1)).ok();
      }
      shop.awaitView(id, endedAs("COMPLETED"));
      assertThat(shop.eventTypes(id)).isEqualTo(shop.eventTypes("outage-charged")).hasSize(8);
    }
    assertThat(shop.ledger("charges", "outage-"))
        .extracting(charge -> charge.get("orderId"))
        .hasSize(21)
        .doesNotHaveDuplicates();
  }

  private static Instant deadlineOf(Shop payment, String orderId) {
    return Instant.parse(
        payment
            .get("/steps/payment/orders/" + orderId)
            .ok()
            .path("deadline")
            .asText("1970-01-01T00:00:00Z"));
  }
}
