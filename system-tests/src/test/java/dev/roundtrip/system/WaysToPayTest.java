package dev.roundtrip.system;

import static dev.roundtrip.system.SharedDev.SHOP;
import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Views.endedAs;
import static dev.roundtrip.system.Views.needsAttention;
import static dev.roundtrip.system.Views.status;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each mode of payment and capture at dispatch, from the shop's side. */
class WaysToPayTest {
  @AfterEach
  void mend() {
    SHOP.faults("{}");
  }

  @Test
  void aDeclineThenAChallengeThenSuccessIsOneChargeWithTheStockHeldThroughout() {
    JsonNode waiting = awaitBuyer(order("way-tries", Map.of("mode", "buyer")));
    String payment = "/sandbox/payments/" + waiting.get("paymentId").asText();

    for (String card : List.of(Shop.DECLINED_CARD, "pm_card_authenticationRequired")) {
      SHOP.post(payment + "/pay", Map.of("paymentMethod", card));
      check("way-tries");
      eventually().until(() -> phase("way-tries"), "AWAITING"::equals);
      assertThat(SHOP.available("way-tries")).isEqualTo(4);
    }
    SHOP.post(payment + "/complete", "").ok();
    check("way-tries");

    assertThat(money(SHOP.awaitView("way-tries", endedAs("COMPLETED")), "charged")).isEqualTo(5000);
    assertThat(SHOP.ledger("charges", "way-tries")).hasSize(1);
    assertThat(SHOP.eventTypes("way-tries"))
        .containsSubsequence("PaymentAwaited", "Charged")
        .doesNotContain("PaymentFailed");
  }

  @Test
  void theFeedFindsABuyerWhoNeverComesBack() {
    pay(awaitBuyer(order("way-feed", Map.of("mode", "buyer"))), "pm_card_visa").ok();

    SHOP.awaitView("way-feed", endedAs("COMPLETED"));
  }

  @Test
  void aBuyerWhoNeverPaysLosesTheStockAndIsBarred() {
    SHOP.post("/orders", order("way-never", Map.of("mode", "buyer", "within", "1s"))).ok();

    JsonNode failed = SHOP.awaitView("way-never", endedAs("FAILED"));

    assertThat(failed.get("reason").asText()).isEqualTo("NOT_PAID");
    assertThat(SHOP.get("/status/orders/history").ok().findValues("notPaid"))
        .anyMatch(orders -> orders.asLong() > 0);
    assertThat(SHOP.available("way-never")).isEqualTo(5);
    assertThat(pay(failed, "pm_card_visa").status()).isBetween(400, 409);
    assertThat(SHOP.ledger("charges", "way-never")).isEmpty();
  }

  @Test
  void whoPaysAtTheLastMomentIsCompletedOrOwesNothing() {
    List<String> ids = IntStream.range(0, 12).mapToObj(at -> "way-last-" + at + "x").toList();
    SHOP.placeAll(ids.stream().map(id -> order(id, Map.of("mode", "buyer", "within", "2s"))));
    for (int at = 0; at < ids.size(); at++) {
      JsonNode view = SHOP.awaitView(ids.get(at), any -> any.has("paymentId"));
      Instant moment = Instant.parse(view.get("placedAt").asText()).plusMillis(1800 + 40L * at);
      eventually().until(() -> Instant.now().isAfter(moment));
      pay(view, "pm_card_visa");
    }

    for (String id : ids) {
      JsonNode view = SHOP.awaitView(id, endedAs("COMPLETED").or(endedAs("FAILED")));
      assertThat(SHOP.ledger("charges", id).size() - SHOP.ledger("refunds", id).size())
          .as(id)
          .isEqualTo(status(view).equals("COMPLETED") ? 1 : 0);
    }
  }

  @Test
  void aDispatchIsAcceptedOnlyOnceTheMoneyIsCaptured() {
    JsonNode completed = SHOP.place(order("way-capture", Map.of("capture", "dispatch")));
    assertThat(money(completed, "authorised")).isEqualTo(5000);
    assertThat(SHOP.ledger("charges", "way-capture")).isEmpty();

    JsonNode dispatched = SHOP.waiting().post("/orders/way-capture/dispatch", "").ok();

    assertThat(status(dispatched)).isEqualTo("DISPATCHED");
    assertThat(money(dispatched, "authorised")).isZero();
    assertThat(SHOP.ledger("charges", "way-capture")).hasSize(1);
    assertThat(SHOP.eventTypes("way-capture"))
        .containsSubsequence("Authorised", "CaptureRequested", "Charged", "Dispatched");
  }

  @Test
  void whileTheCaptureIsOpenNothingLeavesAndNothingIsCancelled() {
    SHOP.place(order("way-open", Map.of("capture", "dispatch")));
    SHOP.faults("{'capture': {'mode': 'down'}}");

    assertThat(SHOP.post("/orders/way-open/dispatch", "").status()).isEqualTo(503);
    assertThat(SHOP.post("/orders/way-open/cancel", "").status()).isEqualTo(409);

    SHOP.faults("{}");
    check("way-open");
    assertThat(status(SHOP.awaitView("way-open", view -> money(view, "charged") == 5000)))
        .isEqualTo("COMPLETED");
    assertThat(status(SHOP.post("/orders/way-open/dispatch", "").ok())).isEqualTo("DISPATCHED");
  }

  @Tag("heavy") // It waits out a call's timeout.
  @Test
  void aCaptureWhoseAnswerIsLostIsMadeOnce() {
    SHOP.place(order("way-lost", Map.of("capture", "dispatch")));
    SHOP.faults("{'capture': {'mode': 'loseAnswer'}}");

    assertThat(status(SHOP.waiting().post("/orders/way-lost/dispatch", "").ok()))
        .isEqualTo("DISPATCHED");
    assertThat(SHOP.ledger("charges", "way-lost")).hasSize(1);
  }

  @Test
  void aRefusedCaptureKeepsTheParcelAndFailsTheOrder() {
    SHOP.place(order("way-refused", Map.of("capture", "dispatch")));
    SHOP.faults("{'capture': {'mode': 'refuse'}}");

    assertThat(SHOP.waiting().post("/orders/way-refused/dispatch", "").status()).isEqualTo(409);

    SHOP.awaitView("way-refused", endedAs("FAILED"));
    assertThat(SHOP.available("way-refused")).isEqualTo(5);
  }

  @Test
  void anAuthorisationThatIsLostAtTheProviderFailsTheOrderUnasked() {
    JsonNode view = SHOP.place(order("way-lapse", Map.of("capture", "dispatch")));

    SHOP.post("/sandbox/payments/" + view.get("paymentId").asText() + "/cancel", "").ok();

    assertThat(money(SHOP.awaitView("way-lapse", endedAs("FAILED")), "authorised")).isZero();
  }

  @Test
  void aCancellationBeforeDispatchOnlyFreesTheAuthorisation() {
    SHOP.place(order("way-free", Map.of("capture", "dispatch")));

    SHOP.post("/orders/way-free/cancel", "").ok();

    assertThat(money(SHOP.awaitView("way-free", endedAs("CANCELLED")), "authorised")).isZero();
    assertThat(SHOP.ledger("authorisations", "way-free"))
        .extracting(held -> held.get("status").asText())
        .containsExactly("released");
    assertThat(SHOP.eventTypes("way-free"))
        .contains("AuthorisationReleased")
        .doesNotContain("Charged", "Refunded");
  }

  @Test
  void ofADispatchAndACancellationOneWins() {
    List<String> ids = IntStream.range(0, 6).mapToObj(at -> "way-race-" + at).toList();
    SHOP.waiting().placeAll(ids.stream().map(id -> order(id, Map.of("capture", "dispatch"))));

    for (String id : ids) {
      var dispatch = SHOP.waiting().send("POST", "/orders/" + id + "/dispatch", "");
      var cancel = SHOP.waiting().send("POST", "/orders/" + id + "/cancel", "");

      assertThat(List.of(dispatch.join().status(), cancel.join().status()))
          .containsExactlyInAnyOrder(200, 409);
      assertThat(SHOP.ledger("charges", id).size() - SHOP.ledger("refunds", id).size())
          .isEqualTo(dispatch.join().status() == 200 ? 1 : 0);
    }
  }

  @Test
  void aTransferGoesOnWhenItIsRecordedEvenWhileTheProviderIsPaused() {
    SHOP.post("/steps/payment/pause", "").ok();
    try {
      awaitBuyer(order("way-transfer", Map.of("mode", "transfer", "within", "3d")));
      assertThat(SHOP.get("/orders?awaiting=buyer").ok().findValuesAsText("orderId"))
          .contains("way-transfer");
      assertThat(SHOP.get("/orders?status=PENDING").ok().findValuesAsText("orderId"))
          .contains("way-transfer");

      assertThat(status(paid("way-transfer", "振込 ヤマダ").ok())).isEqualTo("COMPLETED");
    } finally {
      SHOP.post("/steps/payment/resume", "").ok();
    }
    assertThat(paid("way-transfer", "振込 ヤマダ").status()).isEqualTo(200);
    assertThat(paid("way-transfer", "bank-2").status()).isEqualTo(409);
    assertThat(SHOP.get("/orders/way-transfer/events").text()).contains("ヤマダ");
    assertThat(SHOP.get("/orders?awaiting=buyer").ok().findValuesAsText("orderId"))
        .doesNotContain("way-transfer");
    assertThat(SHOP.ledger("charges", "way-transfer")).isEmpty();
  }

  @Test
  void aTransferThatIsRecordedTooLateIsOwed() {
    SHOP.post("/orders", order("way-late", Map.of("mode", "transfer", "within", "1ms"))).ok();
    assertThat(SHOP.awaitView("way-late", endedAs("FAILED")).get("reason").asText())
        .isEqualTo("NOT_PAID");

    assertThat(needsAttention(paid("way-late", "bank-1").ok())).isTrue();

    settle("way-late");
  }

  @Test
  void aPaidOrderThatIsOutOfStockIsOwed() {
    ObjectNode order = order("way-short", Map.of("mode", "paid", "reference", "till-7"));
    SHOP.setStock("way-short", 0);

    assertThat(SHOP.place(order).get("reason").asText()).isEqualTo("OUT_OF_STOCK");

    SHOP.awaitView("way-short", Views::needsAttention);
    settle("way-short");
  }

  @Test
  void aPaidOrderGoesStraightOn() {
    JsonNode view = SHOP.place(order("way-paid", Map.of("mode", "paid", "reference", "till-8")));

    assertThat(status(view)).isEqualTo("COMPLETED");
    assertThat(money(view, "charged")).isEqualTo(5000);
    assertThat(SHOP.ledger("charges", "way-paid")).isEmpty();
  }

  @Test
  void cashOnDeliveryIsDueUntilItIsRecordedAfterDispatch() {
    SHOP.place(order("way-cash", Map.of("mode", "onDelivery")).put("currency", "NOK"));
    assertThat(money(SHOP.post("/orders/way-cash/dispatch", "").ok(), "due")).isEqualTo(5000);
    assertThat(SHOP.get("/status/orders").ok().at("/due/NOK").asLong()).isEqualTo(5000);

    JsonNode view = paid("way-cash", "driver-3").ok();

    assertThat(status(view)).isEqualTo("DISPATCHED");
    assertThat(List.of(money(view, "due"), money(view, "charged"))).containsExactly(0L, 5000L);
    assertThat(SHOP.get("/status/orders").ok().get("due").has("NOK")).isFalse();
  }

  @Test
  void cancellingWhatIsOnlyDueOwesNothing() {
    SHOP.place(order("way-undue", Map.of("mode", "onDelivery")));

    JsonNode view = SHOP.waiting().post("/orders/way-undue/cancel", "").ok();

    assertThat(endedAs("CANCELLED")).accepts(view);
    assertThat(money(view, "due")).isZero();
  }

  @Test
  void spellingOutTheDefaultsMakesNoOtherOrder() {
    ObjectNode spelt = order("way-plain", Map.of("mode", "charge", "capture", "checkout"));
    JsonNode view = SHOP.place(Shop.order("way-plain", "way-plain", 1));

    assertThat(view.has("payment")).isFalse();
    assertThat(SHOP.eventTypes("way-plain"))
        .containsExactly(
            "OrderPlaced",
            "Reserved",
            "ChargeStarted",
            "Charged",
            "ShipmentStarted",
            "ShipmentArranged",
            "Confirmed",
            "OrderCompleted");
    assertThat(SHOP.post("/orders", spelt).status()).isEqualTo(202);
    assertThat(SHOP.post("/orders", order("way-plain", Map.of("capture", "dispatch"))).status())
        .isEqualTo(409);
    assertThat(paid("way-plain", "bank-1").status()).isEqualTo(409);
  }

  @ParameterizedTest
  @CsvSource({
    "charge,within,1h",
    "buyer,within,31d",
    "buyer,within,0s",
    "transfer,capture,dispatch",
    "buyer,reference,r"
  })
  void aFieldThatDoesNotFitTheModeIsRefused(String mode, String field, String value) {
    Shop.Answer answer = SHOP.post("/orders", order("way-bad", Map.of("mode", mode, field, value)));

    assertThat(answer.status()).isEqualTo(400);
    assertThat(answer.json().get("field").asText()).isEqualTo("payment." + field);
  }

  /** For one of five units of a SKU of its own. */
  private static ObjectNode order(String id, Map<String, String> payment) {
    SHOP.setStock(id, 5);
    ObjectNode order = Shop.order(id, id, 1).putPOJO("payment", payment);
    return payment.getOrDefault("mode", "charge").equals("charge")
        ? order
        : order.without("paymentMethod");
  }

  private static JsonNode awaitBuyer(ObjectNode order) {
    Shop.Answer answer = SHOP.waiting().post("/orders", order);
    assertThat(answer.status()).isEqualTo(202);
    assertThat(answer.json().get("awaiting").asText()).isEqualTo("buyer");
    return answer.json();
  }

  private static Shop.Answer pay(JsonNode view, String card) {
    return SHOP.post(
        "/sandbox/payments/" + view.get("paymentId").asText() + "/pay",
        Map.of("paymentMethod", card));
  }

  private static void check(String id) {
    SHOP.post("/payments/" + id + "/check", "").ok();
  }

  private static String phase(String id) {
    return SHOP.get("/steps/payment/orders/" + id).ok().get("phase").asText();
  }

  private static Shop.Answer paid(String id, String reference) {
    return SHOP.waiting().post("/orders/" + id + "/paid", Map.of("reference", reference));
  }

  private static void settle(String id) {
    SHOP.post("/orders/" + id + "/settle", Map.of("step", "payment", "reference", "back-1")).ok();
    assertThat(money(SHOP.awaitView(id, endedAs("FAILED")), "refunded")).isEqualTo(5000);
  }

  private static long money(JsonNode view, String part) {
    return view.get("money").get(part).asLong();
  }
}
