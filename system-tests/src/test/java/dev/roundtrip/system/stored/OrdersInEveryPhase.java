package dev.roundtrip.system.stored;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.unshippable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.system.Shop;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Leaves a shop with an order in each phase. Each order's id says where it was left. */
final class OrdersInEveryPhase {
  static final String ADJUSTMENT =
      "{\"id\": \"delivery-1\", \"change\": 7, \"reason\": \"delivery\"}";

  final Map<String, JsonNode> sent = new TreeMap<>();
  private final Shop shop;

  OrdersInEveryPhase(Shop shop) {
    this.shop = shop;
  }

  /** Needs a shipping deadline that soon passes. */
  void leaveALabelWatchedFor() {
    shop.setStock("MUG", 100);
    shop.faults("{'label': {'mode': 'down'}}");
    place(order("watching"), "shipping", "WATCHING");
    awaitPhase("watching", "payment", "UNDONE");
    shop.awaitView("watching", view -> view.get("status").asText().equals("FAILED"));
    shop.faults("{}");
  }

  void leaveOrdersAtRest() {
    shop.post("/stock/MUG/adjustments", ADJUSTMENT).ok();
    shop.put("/stock/CUP?warehouse=osaka", Map.of("onHand", 5)).ok();
    shop.put("/stock/EBOOK", Map.of("tracked", false)).ok();
    end(order("completed").put("customer", "regular"));
    end(withEveryField());
    end(order("free").put("amount", 0));
    end(Shop.order("untracked", "EBOOK", 1));
    ObjectNode fee = order("no-goods");
    fee.withObject("/lines/0").put("goods", false);
    end(fee);
    end(Shop.order("out-of-stock", "MUG", 1000));
    end(Shop.order("unknown-sku", "NOTHING", 1));
    end(order("declined").put("paymentMethod", Shop.DECLINED_CARD));
    end(unshippable(order("refused")));
    for (Map.Entry<String, String> each :
        Map.of("dispatched", "dispatch", "cancelled", "cancel", "erased", "erase").entrySet()) {
      end(order(each.getKey()));
      shop.waiting().post("/orders/" + each.getKey() + "/" + each.getValue(), "").ok();
    }
    String shipment = end(order("gone")).get("shipmentId").asText();
    shop.post("/sandbox/labels/" + shipment + "/scan", "");
    shop.post("/orders/gone/cancel", "").ok();
    awaitPhase("gone", "shipping", "GONE");

    shop.faults("{'refund': {'mode': 'refuse'}}");
    for (String orderId : List.of("stuck", "settled", "retrying", "settling")) {
      place(unshippable(order(orderId)), "payment", "STUCK");
      awaitAttention(orderId);
    }
    settle(shop, "settled");
    awaitPhase("settled", "payment", "CLOSED");
    shop.faults("{}");
  }

  /** Needs a payment deadline that soon passes, and payments that are soon overdue. */
  void leaveOrdersUnderWay() {
    end(order("voiding"));
    // This card's refund fails after three seconds, by when it can no longer be looked up.
    place(
        unshippable(order("rechecking")).put("paymentMethod", "pm_card_refundFail"),
        "payment",
        "UNDONE");
    shop.faults("{'lookup': {'mode': 'down'}}");
    awaitPhase("rechecking", "payment", "RECHECKING");
    shop.post("/orders/retrying/retry", "").ok();
    awaitPhase("retrying", "payment", "RETRYING");
    settle(shop, "settling");
    awaitPhase("settling", "payment", "SETTLING");
    shop.post("/orders/voiding/cancel", "").ok();
    eventually().until(() -> shop.eventTypes("voiding").contains("ShipmentCancelDelayed"));
    place(unshippable(order("refunding")), "payment", "UNDOING");

    shop.faults("{'lookup': {'mode': 'down'}, 'label': {'mode': 'down'}}");
    place(order("started"), "shipping", "STARTED");
    shop.faults(
        "{'lookup': {'mode': 'down'}, 'label': {'mode': 'down'}, 'charge': {'mode': 'loseAnswer'}}");
    place(order("in-doubt"), "payment", "IN_DOUBT");
    awaitAttention("in-doubt");
    awaitAttention("refunding");
    shop.post("/steps/payment/pause", "").ok();
    place(order("paused"), "payment", "PREPARING");
  }

  static void settle(Shop shop, String orderId) {
    shop.post(
            "/orders/" + orderId + "/settle",
            Map.of("step", "payment", "reference", "BANK-1", "note", "Repaid by transfer"))
        .ok();
  }

  private static ObjectNode order(String orderId) {
    return Shop.order(orderId, "MUG", 2);
  }

  private static ObjectNode withEveryField() {
    ObjectNode order =
        Shop.order("every-field", "CUP", 1).put("warehouse", "osaka").put("customer", "客 \"1\"");
    order.withArray("lines").addObject().put("sku", "POST").put("quantity", 1).put("goods", false);
    order
        .withObjectProperty("shippingAddress")
        .put("name", "𠮷田 é \\ / 🎁")
        .put("line2", "2F")
        .put("state", "東京都")
        .put("phone", "+81 3 0000 0000");
    order
        .putObject("parcel")
        .put("weightGrams", 500)
        .put("lengthMm", 300)
        .put("widthMm", 200)
        .put("heightMm", 100);
    return order;
  }

  private JsonNode end(ObjectNode order) {
    sent.put(order.get("orderId").asText(), order);
    return shop.place(order);
  }

  private void place(ObjectNode order, String step, String phase) {
    String orderId = order.get("orderId").asText();
    sent.put(orderId, order);
    shop.post("/orders", order).ok();
    awaitPhase(orderId, step, phase);
  }

  private void awaitPhase(String orderId, String step, String phase) {
    eventually()
        .alias(orderId)
        .until(
            () -> shop.get("/steps/" + step + "/orders/" + orderId).json().path("phase").asText(),
            phase::equals);
  }

  private void awaitAttention(String orderId) {
    shop.awaitView(
        orderId,
        view ->
            view.get("needsAttention").asBoolean() && view.get("status").asText().equals("FAILED"));
  }
}
