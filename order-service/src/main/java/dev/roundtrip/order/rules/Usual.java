package dev.roundtrip.order.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Terms;

/** When the shop captures and buys labels, unless an order says otherwise. */
public record Usual(Terms.Capture capture, Order.Labelling labelling) {
  public static final Usual AT_CHECKOUT =
      new Usual(Terms.Capture.CHECKOUT, Order.Labelling.CHECKOUT);

  public boolean labelsAtPacking(Order order) {
    return requireNonNullElse(order.shippingOrUsual().label(), labelling) == Order.Labelling.PACKING
        ? order.hasGoods()
        : order.usesOtherWarehouses();
  }
}
