package dev.roundtrip.system;

import static dev.roundtrip.system.SharedDev.SHOP;
import static dev.roundtrip.system.Shop.each;
import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Views.status;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.system.Shop.Answer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Parcels, changes, returns and disputes, from the shop's side. */
class OrderPartsTest {
  private static final String ADDRESS =
      "'shippingAddress':{'name':'Ms Sato','line1':'2-2 New','city':'Osaka','postalCode':'%s','country':'JP'}";

  @Test
  void aBuyerPaysGetsTwoParcelsAndSendsOneBack() {
    String id = "sale-life";
    ObjectNode order = atPacking(order(id));
    order.remove("paymentMethod");
    order.putObject("payment").put("mode", "buyer").put("capture", "dispatch");
    String payment = SHOP.place(order).get("paymentId").asText();
    SHOP.post("/sandbox/payments/" + payment + "/pay", Map.of("paymentMethod", "pm_card_visa"));
    SHOP.post("/payments/" + id + "/check", "").ok();
    SHOP.awaitView(id, view -> status(view).equals("COMPLETED"));

    ask(id, "cancel", "{'id':'c',%s,'amount':1000}", lines(id, 1)).ok();
    ask(id, "parcels", "{'id':'a',%s}", lines(id, 1)).ok();
    ask(id, "parcels", "{'id':'b'}").ok();
    assertThat(status(ask(id, "parcels/a/dispatch", "{'revision':2}").ok())).isEqualTo("COMPLETED");
    JsonNode sent = ask(id, "parcels/b/dispatch", "{'revision':2}").ok();
    assertThat(status(sent)).isEqualTo("DISPATCHED");
    scan(sent.at("/parcels/1"), "delivered");
    SHOP.awaitView(id, view -> statuses(view, "parcels").contains("DELIVERED"));
    JsonNode announced =
        ask(id, "returns", "{'id':'r',%s,'amount':1500,'label':true}", lines(id, 2)).ok();
    JsonNode received = ask(id, "returns/r/receive", "{}").ok();

    assertThat(announced.at("/changes/1/label/status").asText()).isEqualTo("READY");
    assertThat(statuses(received, "changes")).containsExactly("DONE", "DONE");
    assertThat(received.at("/money/charged").asLong()).isEqualTo(4000);
    assertThat(received.at("/money/refunded").asLong()).isEqualTo(1500);
    assertThat(amounts("charges", id)).containsExactly(4000L);
    assertThat(amounts("refunds", id)).containsExactly(1500L);
    assertThat(SHOP.ledger("labels", id)).hasSize(3);
    assertThat(SHOP.stock(id).get("onHand").asLong()).isEqualTo(9);
  }

  @Test
  void ofTwentyRacingRefundsTwoAreMadeAndACancellationRefundsTheRest() {
    String id = "sale-race";
    SHOP.place(order(id));

    List<CompletableFuture<Answer>> racing =
        IntStream.range(0, 20)
            .mapToObj(at -> Map.of("id", "r" + at, "amount", 2000))
            .map(body -> SHOP.waiting().send("POST", "/orders/" + id + "/refunds", body))
            .toList();

    assertThat(racing.stream().map(answer -> answer.join().status()))
        .containsOnly(200, 409)
        .filteredOn(status -> status == 200)
        .hasSize(2);
    assertThat(ask(id, "cancel", "").ok().at("/money/refunded").asLong()).isEqualTo(5000);
    assertThat(amounts("refunds", id)).containsExactlyInAnyOrder(2000L, 2000L, 1000L);
  }

  @Test
  void whatWasPackedBeforeACancellationOrANewAddressMayNotLeave() {
    String id = "sale-stale";
    String firstLabel = SHOP.place(order(id)).get("shipmentId").asText();

    ask(id, "cancel", "{'id':'c',%s,'amount':1000}", lines(id, 1)).ok();
    assertThat(ask(id, "dispatch", "").status()).isEqualTo(409);
    JsonNode moved = ask(id, "address", "{'id':'a'," + ADDRESS + "}", "530-0001").ok();
    assertThat(ask(id, "dispatch", "{'revision':2}").status()).isEqualTo(409);

    assertThat(moved.at("/parcels/0/shipmentId").asText()).isNotEmpty().isNotEqualTo(firstLabel);
    assertThat(status(ask(id, "dispatch", "{'revision':3}").ok())).isEqualTo("DISPATCHED");
    assertThat(ask(id, "dispatch", "").status()).isEqualTo(200);
    eventually().until(() -> SHOP.stock(id).get("onHand").asLong() == 7);
    assertThat(SHOP.available(id)).isEqualTo(7);
  }

  @Test
  void aRefusedSecondLabelLeavesTheOrderItsMoneyAndItsFirstParcel() {
    String id = "sale-refused";
    SHOP.place(atPacking(order(id)));
    JsonNode before = ask(id, "parcels", "{'id':'a',%s}", lines(id, 1)).ok();

    JsonNode after = ask(id, "parcels", "{'id':'b','service':'Nobody:Nothing'}").ok();

    assertThat(statuses(after, "parcels")).containsExactly("READY", "FAILED");
    for (String same : List.of("/status", "/money", "/parcels/0", "/unpacked", "/attention")) {
      assertThat(after.at(same)).as(same).isEqualTo(before.at(same));
    }
    assertThat(amounts("refunds", id)).isEmpty();
  }

  @Test
  void aCancellationThatFindsOneParcelGoneLeavesTheOrderStanding() {
    String id = "sale-gone";
    SHOP.place(atPacking(order(id)));
    JsonNode packed = ask(id, "parcels", "{'id':'a',%s}", lines(id, 1)).ok();
    scan(packed.at("/parcels/0"), "in_transit");

    ask(id, "cancel", "");

    JsonNode view = SHOP.awaitView(id, it -> statuses(it, "parcels").contains("DISPATCHED"));
    assertThat(status(view)).isEqualTo("COMPLETED");
    assertThat(status(ask(id, "cancel", "{'id':'c',%s,'amount':3000}", lines(id, 3)).ok()))
        .isEqualTo("DISPATCHED");
    assertThat(amounts("refunds", id)).containsExactly(3000L);
  }

  @Test
  void aDisputedOrderAsksForAttentionAndIsNeitherDispatchedNorRefunded() {
    String id = "sale-dispute";
    String payment = SHOP.place(order(id)).get("paymentId").asText();

    SHOP.post("/sandbox/payments/" + payment + "/dispute", "").ok();
    SHOP.post("/payments/" + id + "/check", "");

    JsonNode view = SHOP.awaitView(id, Views::needsAttention);
    assertThat(view.at("/money/disputed").asLong()).isEqualTo(5000);
    assertThat(ask(id, "dispatch", "").text()).contains("disputed");
    assertThat(ask(id, "refunds", "{'id':'r','amount':1}").text()).contains("disputed");
  }

  @Test
  void aReturnAfterErasureRefundsAndNeedsAnAddressOnlyForALabel() {
    String id = "sale-erased";
    SHOP.place(order(id));
    ask(id, "dispatch", "").ok();
    ask(id, "refunds", "{'id':'late','amount':100,'reason':'Ms Sato waited'}").ok();
    assertThat(SHOP.get("/orders/" + id + "/events").text()).contains("Ms Sato waited");
    ask(id, "erase", "").ok();
    String labelled = "{'id':'s',%s,'amount':0,'label':true".formatted(lines(id, 1));

    ask(id, "returns", "{'id':'r',%s,'amount':900}", lines(id, 1)).ok();
    assertThat(ask(id, "returns/r/receive", "").ok().get("erased").asBoolean()).isTrue();
    assertThat(ask(id, "returns", labelled + "}").text()).contains("shippingAddress is missing");
    JsonNode view = ask(id, "returns", labelled + "," + ADDRESS + "}", "530-0001").ok();

    assertThat(view.at("/changes/2/label/status").asText()).isEqualTo("READY");
    assertThat(view.get("erased").asBoolean()).isFalse();
    assertThat(amounts("refunds", id)).containsExactlyInAnyOrder(100L, 900L);
    assertThat(SHOP.get("/orders/" + id + "/events").text()).doesNotContain("Sato");
  }

  @Tag("heavy")
  @Test
  void aThousandLineOrderTakesAHundredParts() {
    String id = "sale-large";
    List<String> skus = IntStream.range(0, 1000).mapToObj(at -> id + at).toList();
    SHOP.post(
            "/stock",
            Map.of("counts", skus.stream().map(sku -> Map.of("sku", sku, "onHand", 1)).toList()))
        .ok();
    ObjectNode order = atPacking(order(id));
    ArrayNode all = order.putArray("lines");
    skus.forEach(sku -> all.addObject().put("sku", sku).put("quantity", 1));
    SHOP.place(order);

    for (int at = 0; at < 50; at++) {
      String path = "/orders/" + id;
      List<Map<String, Object>> some =
          skus.subList(at * 20, at * 20 + 20).stream()
              .map(sku -> Map.<String, Object>of("sku", sku, "quantity", 1))
              .toList();
      SHOP.post(path + "/cancel", Map.of("id", "c" + at, "lines", some.subList(0, 5), "amount", 10))
          .ok();
      SHOP.post(path + "/parcels", Map.of("id", "p" + at, "lines", some.subList(5, 20))).ok();
    }

    SHOP.awaitView(
        id,
        view ->
            statuses(view, "changes").stream().allMatch("DONE"::equals)
                && statuses(view, "parcels").stream().allMatch("READY"::equals));
    JsonNode view = ask(id, "dispatch", "{'revision':51}").ok();
    assertThat(statuses(view, "parcels")).hasSize(50).containsOnly("DISPATCHED");
    assertThat(view.at("/money/refunded").asLong()).isEqualTo(500);
  }

  /** Four of ten units, of a SKU that is named like the order. */
  private static ObjectNode order(String id) {
    SHOP.setStock(id, 10);
    return Shop.order(id, id, 4);
  }

  private static ObjectNode atPacking(ObjectNode order) {
    order.putObject("shipping").put("label", "packing");
    return order;
  }

  private static String lines(String sku, int quantity) {
    return "'lines':[{'sku':'%s','quantity':%d}]".formatted(sku, quantity);
  }

  /** Waits for the work. Single quotes stand for double ones. */
  @SuppressWarnings("AnnotateFormatMethod") // Some bodies are put together first.
  private static Answer ask(String id, String route, String body, Object... values) {
    return SHOP.waiting()
        .post("/orders/" + id + "/" + route, body.formatted(values).replace('\'', '"'));
  }

  private static void scan(JsonNode parcel, String status) {
    String label = parcel.get("shipmentId").asText();
    SHOP.post("/sandbox/labels/" + label + "/scan", Map.of("status", status)).ok();
  }

  private static List<String> statuses(JsonNode view, String list) {
    return each(view.get(list)).map(Views::status).toList();
  }

  private static List<Long> amounts(String list, String id) {
    return SHOP.ledger(list, id).stream().map(entry -> entry.get("amount").asLong()).toList();
  }
}
