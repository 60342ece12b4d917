package dev.roundtrip.system;

import static dev.roundtrip.system.SharedDev.SHOP;
import static dev.roundtrip.system.Shop.each;
import static dev.roundtrip.system.Shop.order;
import static dev.roundtrip.system.Shop.unshippable;
import static dev.roundtrip.system.Views.awaitEvent;
import static dev.roundtrip.system.Views.endedAs;
import static dev.roundtrip.system.Views.needsAttention;
import static dev.roundtrip.system.Views.outstanding;
import static dev.roundtrip.system.Views.status;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cancellations, undos that fail, and what a person can do about them. */
class UndoingTest {
  @AfterEach
  void calm() {
    SHOP.faults("{}");
    List.of("payment", "shipping")
        .forEach(step -> SHOP.post("/steps/" + step + "/resume", "").ok());
  }

  @Test
  void aRefusedRefundHoldsNobodyUpAndOneRetryEndsIt() {
    SHOP.faults("{'refund': {'mode': 'refuse'}}");

    JsonNode view = SHOP.place(unshippable(lastUnit("undo-refused")));

    assertThat(status(view)).isEqualTo("FAILED");
    assertThat(outstanding(view)).containsExactly("payment");
    assertThat(view.get("steps").toString()).contains("STUCK", "charge_not_refundable");
    assertThat(each(SHOP.get("/orders?needsAttention=true&prefix=undo-refused").ok().get("orders")))
        .hasSize(1);
    assertThat(SHOP.available("undo-refused")).isEqualTo(1);
    assertThat(status(SHOP.place(lastUnit("undo-next")))).isEqualTo("COMPLETED");

    SHOP.faults("{}");
    assertEnded("FAILED", command("undo-refused", "retry"));
    command("undo-refused", "retry");
    assertThat(SHOP.ledger("refunds", "undo-refused")).hasSize(1);
    assertNothingLeft("undo-refused");
  }

  @Test
  void aSettlementIsRecordedOnceAndNoRefundFollowsIt() {
    SHOP.faults("{'refund': {'mode': 'refuse'}}");
    SHOP.place(unshippable(lastUnit("undo-settled")));
    SHOP.faults("{}");

    assertThat(settle("undo-settled", "shipping").status()).isEqualTo(409);
    assertEnded("FAILED", settle("undo-settled", "payment").ok());
    settle("undo-settled", "payment").ok();
    SHOP.waiting().post("/orders/undo-settled/retry", "");

    assertThat(SHOP.eventTypes("undo-settled")).endsWith("SettleRequested", "RefundSettled");
    assertThat(SHOP.ledger("refunds", "undo-settled")).isEmpty();
  }

  @Test
  void whileALabelCannotBeVoidedTheRefundWaitsForAPerson() {
    SHOP.place(lastUnit("undo-void"));
    SHOP.faults("{'void': {'mode': 'refuse'}}");

    JsonNode view = command("undo-void", "cancel");

    assertThat(status(view)).isEqualTo("COMPENSATING");
    assertThat(needsAttention(view)).isTrue();
    assertThat(SHOP.ledger("refunds", "undo-void")).isEmpty();
    assertThat(SHOP.available("undo-void")).isZero();

    assertEnded("CANCELLED", settle("undo-void", "shipping").ok());
    assertThat(SHOP.ledger("refunds", "undo-void")).hasSize(1);
    assertThat(SHOP.available("undo-void")).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"payment, Reserved, 0", "shipping, Charged, 1"})
  void cancellingBeforeAStepHasRunLeavesNothingBehind(String step, String reached, int charges) {
    String id = "undo-before-" + step;
    SHOP.post("/steps/" + step + "/pause", "").ok();
    SHOP.post("/orders", lastUnit(id)).ok();
    awaitEvent(SHOP, id, reached);

    assertEnded("CANCELLED", command(id, "cancel"));

    SHOP.post("/steps/" + step + "/resume", "").ok();
    assertThat(status(SHOP.place(lastUnit("undo-after-" + step)))).isEqualTo("COMPLETED");
    assertThat(SHOP.ledger("charges", id)).hasSize(charges);
    assertThat(SHOP.ledger("labels", id)).isEmpty();
    assertNothingLeft(id);
  }

  @ParameterizedTest
  @CsvSource({"charge, ChargeStarted", "label, ShipmentStarted"})
  void cancellingDuringACallLeavesNothingBehind(String call, String reached) {
    String id = "undo-during-" + call;
    SHOP.faults("{'%s': {'latencyMs': 1000}}".formatted(call));
    SHOP.post("/orders", lastUnit(id)).ok();
    awaitEvent(SHOP, id, reached);

    assertEnded("CANCELLED", command(id, "cancel"));

    assertNothingLeft(id);
  }

  @Test
  void cancellingTwiceDuringASlowRefundRefundsOnce() {
    SHOP.place(lastUnit("undo-twice"));
    SHOP.faults("{'refund': {'latencyMs': 1000}}");
    SHOP.post("/orders/undo-twice/cancel", "").ok();
    awaitEvent(SHOP, "undo-twice", "ShipmentCancelled");

    assertEnded("CANCELLED", command("undo-twice", "cancel"));

    assertThat(SHOP.eventTypes("undo-twice"))
        .containsOnlyOnce("CancelRequested", "Refunded", "Released");
    assertThat(SHOP.ledger("refunds", "undo-twice")).hasSize(1);
    assertNothingLeft("undo-twice");
  }

  @Test
  void cancellingAfterTheParcelWasScannedRefundsNothing() {
    String label = SHOP.place(lastUnit("undo-scanned")).get("shipmentId").asText();
    SHOP.post("/sandbox/labels/" + label + "/scan", "").ok();

    assertEnded("DISPATCHED", command("undo-scanned", "cancel"));

    awaitEvent(SHOP, "undo-scanned", "HandedOver");
    assertThat(SHOP.ledger("refunds", "undo-scanned")).isEmpty();
    assertThat(SHOP.stock("undo-scanned").get("onHand").asLong()).isZero();
  }

  @Test
  void ofACancelAndADispatchSentTogetherExactlyOneIsAccepted() {
    for (int round = 0; round < 6; round++) {
      String id = "undo-race-" + round;
      SHOP.place(lastUnit(id));
      List<String> commands =
          round % 2 == 0 ? List.of("cancel", "dispatch") : List.of("dispatch", "cancel");

      List<Integer> answers =
          commands.stream()
              .map(command -> SHOP.send("POST", "/orders/" + id + "/" + command, ""))
              .toList()
              .stream()
              .map(answer -> answer.join().status())
              .toList();

      assertThat(answers).containsExactlyInAnyOrder(200, 409);
      boolean cancelled = commands.get(answers.indexOf(200)).equals("cancel");
      SHOP.awaitView(id, endedAs(cancelled ? "CANCELLED" : "DISPATCHED"));
      assertThat(SHOP.ledger("refunds", id)).hasSize(cancelled ? 1 : 0);
    }
  }

  @Test
  void aRefundThatFailsLaterShowsAsOwedAndAsksForAttention() {
    SHOP.place(unshippable(lastUnit("undo-fails")).put("paymentMethod", "pm_card_refundFail"));

    JsonNode view = SHOP.awaitView("undo-fails", Views::needsAttention);

    assertThat(outstanding(view)).containsExactly("payment");
    assertThat(SHOP.get("/status/orders").ok().at("/owed/JPY").asLong())
        .isGreaterThanOrEqualTo(5000);
    assertThat(refunds("undo-fails")).containsExactly("failed");
    assertEnded("FAILED", settle("undo-fails", "payment").ok());
  }

  @Test
  void aPendingRefundIsNoFailureAndIsMadeOnce() {
    JsonNode view =
        SHOP.place(
            unshippable(lastUnit("undo-pending")).put("paymentMethod", "pm_card_pendingRefund"));

    assertThat(outstanding(view)).containsExactly("payment");
    assertThat(view.get("steps").toString()).contains("pending");
    SHOP.awaitView("undo-pending", endedAs("FAILED"));
    assertThat(SHOP.eventTypes("undo-pending")).endsWith("Refunded").doesNotContain("RefundFailed");
    assertThat(refunds("undo-pending")).containsExactly("succeeded");
  }

  /** An order for the only unit of a SKU that is named after it. */
  private static ObjectNode lastUnit(String id) {
    SHOP.setStock(id, 1);
    return order(id, id, 1);
  }

  private static JsonNode command(String id, String command) {
    return SHOP.waiting().post("/orders/" + id + "/" + command, "").ok();
  }

  private static Shop.Answer settle(String id, String step) {
    return SHOP.waiting()
        .post(
            "/orders/" + id + "/settle",
            Map.of("step", step, "reference", "ticket-1", "note", "by hand"));
  }

  private static List<String> refunds(String id) {
    return SHOP.ledger("refunds", id).stream().map(Views::status).toList();
  }

  private static void assertEnded(String status, JsonNode view) {
    assertThat(status(view)).isEqualTo(status);
    assertThat(outstanding(view)).isEmpty();
  }

  private static void assertNothingLeft(String id) {
    assertThat(refunds(id)).hasSameSizeAs(SHOP.ledger("charges", id)).allMatch("succeeded"::equals);
    assertThat(SHOP.ledger("labels", id)).allMatch(label -> label.get("voided").asBoolean());
    assertThat(SHOP.available(id)).isEqualTo(1);
  }
}
