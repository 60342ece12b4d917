package dev.roundtrip.examples.storefront;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.orders.NewOrder;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.PaymentTerms;
import dev.roundtrip.api.orders.ShippingAddress;
import dev.roundtrip.api.payments.PaymentApi;
import dev.roundtrip.api.payments.PaymentApi.OpenPayment;
import dev.roundtrip.api.stock.StockApi;
import java.time.Duration;
import java.util.Optional;

/** Every call that the shop makes with the storefront's token, which stays here. */
public final class Checkout {
  public static final String TIME_FOR_A_CARD = "30m";

  private static final String TIME_FOR_KONBINI = "3d";
  static final Duration TIMEOUT = Duration.ofSeconds(10);
  static final Duration WAIT_FOR_NEWS = Duration.ofSeconds(3);

  private final Client orders;
  private final Client inventory;
  private final Client payment;
  private final String timeForACard;

  public Checkout(Client orders, Client inventory, Client payment, String timeForACard) {
    this.orders = orders.once(TIMEOUT);
    this.inventory = inventory.once(TIMEOUT);
    this.payment = payment.once(TIMEOUT);
    this.timeForACard = timeForACard;
  }

  /** Only a hint for the shelf. Placing the order decides who gets the last one. */
  boolean inStock(Item item) {
    return inventory
        .find(StockApi.READ.of(item.sku))
        .filter(stock -> !stock.tracked() || stock.available() > 0)
        .isPresent();
  }

  /** Holds the stock and opens a payment. The same id again is the same order. */
  void place(String orderId, Cart cart, ShippingAddress to, boolean konbini) {
    PaymentTerms terms =
        PaymentTerms.of(PaymentTerms.Mode.BUYER).within(konbini ? TIME_FOR_KONBINI : timeForACard);
    NewOrder order =
        NewOrder.of(orderId, cart.lines(), cart.total(), Item.CURRENCY, null, to).paidBy(terms);
    orders.waiting(WAIT_FOR_NEWS).call(OrderApi.PLACE.with(order));
  }

  Optional<OrderView> find(String orderId) {
    return orders.find(OrderApi.READ.of(orderId));
  }

  /** Its client secret is for this order's buyer alone. Never store or log it. */
  OpenPayment paymentOf(String orderId) {
    return payment.call(PaymentApi.READ.of(orderId));
  }

  /** Has Roundtrip ask the provider now. The browser's word decides only how long we wait. */
  void buyerIsBack(String orderId, boolean saysPaid) {
    payment.call(PaymentApi.CHECK.of(orderId));
    if (saysPaid) {
      orders.waiting(WAIT_FOR_NEWS).call(OrderApi.READ.of(orderId));
    }
  }
}
