package dev.roundtrip.cli.demo;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.LineItem;
import dev.roundtrip.api.orders.NewOrder;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.cli.orders.Timeline;
import dev.roundtrip.schemas.Failure;

/** One order from start to end, as a timeline. */
record OneOrder(String title, String story, NewOrder order, String expectedReason)
    implements Scene {
  private static final String SKU = "ITEM-A";

  static final Scene SUCCESS =
      new OneOrder(
          "An order goes through",
          "No orchestrator: each service acts on the event of the one before it.",
          DemoShop.order("ORD-001", LineItem.of(SKU, 2), 5000, "pm_card_visa", "100-0001"),
          "");

  static final Scene DECLINED_CARD =
      new OneOrder(
          "A card is declined",
          "Inventory hears that payment gave up, and releases the stock. Shipping is never called.",
          DemoShop.order(
              "ORD-002", LineItem.of(SKU, 1), 3000, "pm_card_chargeDeclined", "100-0001"),
          Failure.DECLINED);

  static final Scene REFUSED_LABEL =
      new OneOrder(
          "The carrier refuses a paid order",
          "Each service undoes its own work, last first.",
          DemoShop.order("ORD-003", LineItem.of(SKU, 3), 7500, "pm_card_visa", "000-0000"),
          Failure.REFUSED);

  @Override
  public void play(DemoShop shop) {
    shop.say(story);
    shop.setStock(SKU, 10);
    OrderView ended = shop.place(order);
    Timeline.of(shop.client(), ended).print(shop.out());
    if (!ended.status().ended() || !requireNonNullElse(ended.reason(), "").equals(expectedReason)) {
      shop.check(false, order.orderId() + " ends as this scene says");
    }
  }
}
