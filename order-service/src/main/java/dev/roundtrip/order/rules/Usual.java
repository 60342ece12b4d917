package dev.roundtrip.order.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Terms;
import org.jspecify.annotations.Nullable;

/** When the shop captures and buys labels, unless an order says otherwise. */
public record Usual(Terms.Capture capture, Order.Labelling labelling) {
  public static final Usual AT_CHECKOUT =
      new Usual(Terms.Capture.CHECKOUT, Order.Labelling.CHECKOUT);

  public boolean labelsAtPacking(Order order) {
    return requireNonNullElse(order.shippingOrUsual().label(), labelling) == Order.Labelling.PACKING
        ? order.hasGoods()
        : order.usesOtherWarehouses();
  }

  /** Names what an instance of format 1 would drop from the order, if there is anything. */
  public @Nullable String newFeatureOf(Order order) {
    if (labelsAtPacking(order)
        || order.shipping() != null
        || order.lines().stream().anyMatch(line -> line.warehouse() != null)) {
      return "An order with labels at packing, a service, customs or a line's warehouse";
    }
    if (order.terms(capture) != null) {
      return "An order that is not charged at checkout";
    }
    Order.Address to = order.shippingAddress();
    return !order.metadata().isEmpty()
            || (to != null && (to.company() != null || to.email() != null))
        ? "An order with metadata, a company or an email address"
        : null;
  }
}
