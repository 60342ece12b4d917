package dev.roundtrip.examples.storefront;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.orders.NewReturn;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.api.shipping.ShippingApi;
import java.util.List;

/** The calls that need the support token. It can refund any order, so nothing else is given it. */
public final class Returns {
  private final Client orders;
  private final Client shipping;

  public Returns(Client orders, Client shipping) {
    this.orders = orders.once(Checkout.TIMEOUT);
    this.shipping = shipping.once(Checkout.TIMEOUT);
  }

  /** Buys a label. No money moves until the warehouse has received the goods. */
  void announce(String orderId, String returnId, List<Units> lines, long amount) {
    NewReturn coming = new NewReturn(returnId, lines, amount, true, null);
    orders.waiting(Checkout.WAIT_FOR_NEWS).call(OrderApi.ANNOUNCE_RETURN.with(coming, orderId));
  }

  byte[] labelAsPdf(String orderId, String returnId) {
    return shipping.call(ShippingApi.LABEL.of(orderId, returnId));
  }
}
