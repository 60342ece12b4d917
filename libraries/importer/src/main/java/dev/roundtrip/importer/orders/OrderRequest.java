package dev.roundtrip.importer.orders;

import dev.roundtrip.api.orders.LineItem;
import dev.roundtrip.api.orders.NewOrder;
import dev.roundtrip.api.orders.ParcelSize;
import dev.roundtrip.api.orders.PaymentTerms;
import dev.roundtrip.api.orders.ShippingAddress;
import dev.roundtrip.schemas.Order;

/** The request that places an order from a file. */
final class OrderRequest {
  private OrderRequest() {}

  static NewOrder of(Order order) {
    Order.Address to = order.shippingAddress();
    Order.Parcel box = order.parcel();
    String paidUnder = order.payment() == null ? null : order.payment().reference();
    return new NewOrder(
        order.orderId(),
        order.lines().stream()
            .map(
                line ->
                    new LineItem(
                        line.sku(),
                        line.quantity(),
                        line.goods() ? null : false,
                        line.warehouse(),
                        null))
            .toList(),
        order.amount(),
        order.currency(),
        order.warehouse(),
        order.paymentMethod(),
        order.customer(),
        to == null
            ? null
            : new ShippingAddress(
                to.name(),
                to.line1(),
                to.line2(),
                to.city(),
                to.state(),
                to.postalCode(),
                to.country(),
                to.phone(),
                to.company(),
                to.email()),
        box == null
            ? null
            : new ParcelSize(box.weightGrams(), box.lengthMm(), box.widthMm(), box.heightMm()),
        paidUnder == null ? null : PaymentTerms.paidUnder(paidUnder),
        null,
        null);
  }
}
