package dev.roundtrip.system.steps;

import static dev.roundtrip.system.Shop.each;
import static dev.roundtrip.system.Shop.order;
import static dev.roundtrip.system.Shop.unshippable;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Settings;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.cli.server.Dev;
import dev.roundtrip.examples.fraud.FraudCheck;
import dev.roundtrip.runtime.serve.Server;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.Shop;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The fraud check in Java before payment, and points over HTTP after it. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class AddedStepsTest {
  private static final int AFTER_THE_REST = Order.DEFAULT + 1;
  private static final Path DATA = Folders.next();
  private static final int KAFKA_PORT = EmbeddedBroker.freePort(0);

  private static ShopsEndpoint endpoint;
  private static Dev dev;
  private static Server fraudCheck;
  private static Shop shop;
  private static Shop reviewer;

  @BeforeAll
  static void open() throws IOException {
    endpoint = new ShopsEndpoint(ShopsEndpoint.Flaw.NONE);
    start(settings("inventory,fraud,payment,points,shipping"));
    shop.setStock("MUG", 100);
  }

  private static Settings settings(String route) {
    return Settings.of(
        Map.of(
            "order.route",
            route,
            "steps.fraud.deadline",
            "10m",
            "steps.points.deadline",
            "10m",
            "steps.points.url",
            endpoint.url(),
            "steps.points.key",
            ShopsEndpoint.KEY));
  }

  private static void start(Settings settings) {
    dev = Dev.start(settings, DATA, 0, KAFKA_PORT);
    shop = new Shop(dev.url());
    fraudCheck =
        Server.start(
            settings
                .with("kafka.bootstrap.servers", dev.kafka())
                .with("state.dir", DATA.resolve("fraud").toString())
                .with("auth.storefront", "s")
                .with("auth.operator", "o")
                .with("auth.auditor", "a"),
            0,
            List.of(FraudCheck::on));
    fraudCheck.host().ready().join();
    reviewer = new Shop("http://" + fraudCheck.host().address(), "Authorization", "Bearer o");
  }

  private static void stop() {
    fraudCheck.close();
    dev.close();
  }

  @AfterAll
  static void close() {
    stop();
    endpoint.close();
  }

  @Test
  void aRejectionReleasesTheStockAndChargesNothing() {
    shop.setStock("WATCH", 1);

    JsonNode view = shop.place(order("HUGE", "WATCH", 1).put("amount", 2_000_000));

    assertThat(ending(view)).isEqualTo("FAILED fraud FRAUD too_large");
    assertThat(story("HUGE"))
        .containsExactly("inventory Reserved", "fraud StepFailed", "inventory Released");
    assertThat(shop.available("WATCH")).isEqualTo(1);
    assertThat(shop.ledger("charges", "HUGE")).isEmpty();
  }

  @Test
  void aPersonsFirstDecisionStands() {
    placeForReview("DOUBTFUL");
    assertThat(Printed.by("status", "--url", dev.url()).text()).contains("fraud");

    reviewer.post("/reviews/DOUBTFUL/reject", "").ok();

    assertThat(reviewer.post("/reviews/DOUBTFUL/approve", "").status()).isEqualTo(409);
    assertThat(ending(awaitEnd("DOUBTFUL"))).isEqualTo("FAILED fraud FRAUD by_reviewer");
  }

  @Test
  void anOrderThatWaitsForAPersonCanBeCancelled() {
    placeForReview("WITHDRAWN");

    JsonNode view = shop.waiting().post("/orders/WITHDRAWN/cancel", "").ok();

    assertThat(view.get("status").asText()).isEqualTo("CANCELLED");
    assertThat(view.get("outstanding")).isEmpty();
  }

  @Test
  void aRefusedLabelUndoesTheStepThenTheChargeThenTheHold() {
    shop.place(unshippable(order("NOWHERE", "MUG", 1)));

    assertThat(story("NOWHERE"))
        .containsExactly(
            "inventory Reserved",
            "fraud StepDone",
            "payment Charged",
            "points StepDone",
            "shipping ShippingFailed",
            "points StepUndone",
            "payment Refunded",
            "fraud StepUndone",
            "inventory Released");
    assertThat(endpoint.effectsOn("NOWHERE")).containsExactly("points done", "points undone");
    assertThat(shop.ledger("refunds", "NOWHERE")).hasSize(1);
    assertThat(Printed.by("orders", "show", "NOWHERE", "--url", dev.url()).text())
        .containsSubsequence("fraud", "points", "StepUndone");
  }

  @Test
  void anEndpointCanNeitherReplaceAnothersReferenceNorWriteProseIntoTheLog() {
    JsonNode done = shop.place(order("PROSE-1", "MUG", 1));
    JsonNode refused = shop.place(order("PROSE-NO-points", "MUG", 1));

    assertThat(done.get("paymentId")).isEqualTo(shop.ledger("charges", "PROSE-1").get(0).get("id"));
    assertThat(done.get("references").get("points.paymentId").asText()).startsWith("own_");
    assertThat(ending(refused)).isEqualTo("FAILED points REFUSED unreadable");
    assertThat(done.toString() + refused).doesNotContain("Jane");
    assertThat(endpoint.request("points", "PROSE-1").get("order").toString())
        .contains("Tokyo")
        .doesNotContain("pm_card");
  }

  @Test
  void anEffectWhoseAnswersWereLostIsFoundAndUndone() {
    shop.post("/orders", order("UNHEARD", "MUG", 1)).ok();
    Shop.eventually().until(() -> !endpoint.effectsOn("UNHEARD").isEmpty());

    shop.waiting().post("/orders/UNHEARD/cancel", "").ok();

    assertThat(shop.eventTypes("UNHEARD"))
        .containsSubsequence("StepFailed", "LateEffectFound", "StepUndone");
    assertThat(endpoint.effectsOn("UNHEARD")).containsExactly("points done", "points undone");
  }

  @Test
  void aPendingEndpointIsAskedAgain() {
    assertThat(shop.place(order("SLOW", "MUG", 1)).get("status").asText()).isEqualTo("COMPLETED");
    assertThat(endpoint.effectsOn("SLOW")).containsExactly("points done");
  }

  @Test
  void aRefusedUndoWaitsForAPersonsRetry() {
    assertThat(
            shop.place(unshippable(order("STUBBORN", "MUG", 1))).get("needsAttention").asBoolean())
        .isTrue();

    shop.post("/orders/STUBBORN/retry", "").ok();

    shop.awaitView("STUBBORN", view -> view.get("outstanding").isEmpty());
    assertThat(endpoint.effectsOn("STUBBORN")).containsExactly("points done", "points undone");
  }

  /** The restart also puts the endpoint in the place of both providers, for the test after. */
  @Test
  @Order(AFTER_THE_REST)
  void ordersInFlightFinishOnTheRouteThatTheyBeganWith() {
    placeForReview("REVIEWED");
    reviewer.post("/reviews/DECIDED/reject", "").ok();
    stop();

    Settings settings = settings("inventory,payment,shipping");
    for (String step : List.of("payment", "shipping")) {
      settings =
          settings
              .with(step + ".protocol", "http")
              .with(step + ".url", endpoint.url())
              .with(step + ".key", ShopsEndpoint.KEY);
    }
    start(settings);
    shop.place(order("LATER", "MUG", 1).put("amount", 2_000_000));
    assertThat(reviewer.post("/reviews/DECIDED/approve", "").status()).isEqualTo(409);
    reviewer.post("/reviews/REVIEWED/approve", "").ok();

    assertThat(awaitEnd("REVIEWED").get("status").asText()).isEqualTo("COMPLETED");
    assertThat(endpoint.effectsOn("REVIEWED"))
        .containsExactly("payment done", "points done", "shipping done");
    assertThat(endpoint.effectsOn("LATER")).containsExactly("payment done", "shipping done");
  }

  @Test
  @Order(AFTER_THE_REST + 1)
  void anEndpointStandsInForThePaymentProviderAndTheCarrier() {
    JsonNode shipped = shop.place(order("OWN", "MUG", 1));

    assertThat(shipped.get("paymentId").asText()).startsWith("own_");
    assertThat(shipped.get("trackingCode").asText())
        .isNotEqualTo("track_" + shipped.get("paymentId").asText())
        .startsWith("track_");
    assertThat(endpoint.request("payment", "OWN").at("/order/paymentMethod").asText())
        .isEqualTo("pm_card_visa");
    assertThat(ending(shop.place(order("NO-payment", "MUG", 1))))
        .isEqualTo("FAILED payment DECLINED no_thanks");
    assertThat(shop.place(order("NO-shipping", "MUG", 1)).get("refundId").asText())
        .startsWith("own_");
    shop.place(order("FREE", "MUG", 1).put("amount", 0));
    assertThat(endpoint.effectsOn("FREE")).containsExactly("shipping done");
  }

  @Test
  @Order(AFTER_THE_REST + 2)
  void theAuditReplaysItAll() {
    Printed audit = Printed.by("audit", "--kafka", dev.kafka());

    assertThat(audit.status()).as(audit.text()).isZero();
    assertThat(Printed.by("topics", "tail", "--order", "NOWHERE", "--kafka", dev.kafka()).text())
        .contains("points", "StepUndone");
  }

  private static void placeForReview(String orderId) {
    shop.post("/orders", order(orderId, "MUG", 1).put("amount", 80_000)).ok();
    Shop.eventually().until(() -> shop.eventTypes(orderId).contains("StepStarted"));
  }

  private static JsonNode awaitEnd(String orderId) {
    return shop.waiting().get("/orders/" + orderId).ok();
  }

  private static String ending(JsonNode view) {
    return Stream.of("status", "failedStep", "reason", "code")
        .map(field -> view.path(field).asText())
        .collect(Collectors.joining(" "));
  }

  /** The events that moved the order on or back. */
  private static List<String> story(String orderId) {
    return each(shop.get("/orders/" + orderId + "/events").ok().get("events"))
        .filter(
            event ->
                !event.get("signal").asText().equals("NOTE")
                    && !event.get("step").asText().equals("order"))
        .map(event -> event.get("step").asText() + " " + event.get("type").asText())
        .toList();
  }
}
