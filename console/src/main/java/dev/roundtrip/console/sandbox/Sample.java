package dev.roundtrip.console.sandbox;

import dev.roundtrip.api.orders.LineItem;
import dev.roundtrip.api.orders.NewOrder;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.PaymentTerms;
import dev.roundtrip.api.orders.PaymentTerms.Mode;
import dev.roundtrip.api.orders.ShippingAddress;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Services;
import dev.roundtrip.schemas.Order;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Orders that each show one way of paying or ending. They use SKUs of their own, and bring their
 * stock.
 */
public enum Sample {
  GOOD("pm_card_visa", "100-0001"),
  TEN("pm_card_visa", "100-0001"),
  DECLINED("pm_card_chargeDeclined", "100-0001"),
  UNSHIPPABLE("pm_card_visa", "000-0000"),
  SOLD_OUT("pm_card_visa", "100-0001"),
  REFUND_FAILS("pm_card_refundFail", "000-0000"),
  BUYER(null, "100-0001"),
  AUTHORISED("pm_card_visa", "100-0001"),
  TRANSFER(null, "100-0001"),
  ON_DELIVERY(null, "100-0001");

  private static final String SKU = "SAMPLE-MUG";
  private static final int YEN_EACH = 2400;
  private static final int MORE_THAN_THERE_IS = 10_000_000;

  private final @Nullable String card;
  private final String postalCode;

  Sample(@Nullable String card, String postalCode) {
    this.card = card;
    this.postalCode = postalCode;
  }

  int orders() {
    return this == TEN ? 10 : 1;
  }

  List<OrderView> place(Services services) {
    services
        .inventory()
        .adjust(
            Order.MAIN_WAREHOUSE, SKU, UUID.randomUUID().toString(), orders(), "For sample orders");
    return IntStream.range(0, orders())
        .mapToObj(any -> services.orders().fetch(OrderApi.PLACE.with(order())))
        .toList()
        .stream()
        .map(Fetch::get)
        .toList();
  }

  private NewOrder order() {
    NewOrder order = plainOrder();
    return switch (this) {
      case BUYER -> order.paidBy(PaymentTerms.of(Mode.BUYER));
      case AUTHORISED ->
          order.paidBy(PaymentTerms.of(Mode.CHARGE).capturedAt(PaymentTerms.Capture.DISPATCH));
      case TRANSFER -> order.paidBy(PaymentTerms.of(Mode.TRANSFER));
      case ON_DELIVERY -> order.paidBy(PaymentTerms.of(Mode.ON_DELIVERY));
      case GOOD, TEN, DECLINED, UNSHIPPABLE, SOLD_OUT, REFUND_FAILS -> order;
    };
  }

  private NewOrder plainOrder() {
    return NewOrder.of(
        "SAMPLE-" + UUID.randomUUID().toString().substring(0, 8).toUpperCase(Locale.ROOT),
        List.of(LineItem.of(SKU, this == SOLD_OUT ? MORE_THAN_THERE_IS : 1)),
        YEN_EACH,
        "JPY",
        card,
        ShippingAddress.of("Test Customer", "1-1 Test", "Tokyo", postalCode, "JP"));
  }
}
