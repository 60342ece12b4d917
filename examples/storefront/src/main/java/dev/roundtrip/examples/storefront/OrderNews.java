package dev.roundtrip.examples.storefront;

import dev.roundtrip.api.orders.OrderMoney;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.OrderView;

/** What to tell a buyer about an order and about their money. Each is a key of the shop's words. */
record OrderNews(String order, String money) {
  static OrderNews of(OrderView view) {
    return new OrderNews(order(view), money(view));
  }

  private static String order(OrderView view) {
    if (view.status().succeeded()) {
      return view.status() == OrderStatus.DISPATCHED ? "dispatched" : "confirmed";
    }
    if (view.reason() == null) {
      return view.awaiting() == null ? "working" : "waiting";
    }
    return switch (view.reason()) {
      case "OUT_OF_STOCK", "UNKNOWN_SKU" -> "soldOut";
      case "NOT_PAID" -> "timeIsUp";
      case "CANCELLED" -> "cancelled";
      default -> "failed";
    };
  }

  private static String money(OrderView view) {
    OrderMoney money = view.money();
    boolean givenUp = view.reason() != null && !view.status().succeeded();
    if (money.charged() > 0) {
      return money.refunded() >= money.charged() ? "refunded" : givenUp ? "refunding" : "paid";
    }
    if (!givenUp) {
      return money.authorised() > 0 ? "authorised" : "notYetPaid";
    }
    // A payment made at the last moment is found only after the order has failed.
    return view.status().ended() && view.outstanding().isEmpty() ? "notCharged" : "checking";
  }

  /** A page that shows other text than this is out of date. */
  String text() {
    return order + " " + money;
  }
}
