package dev.roundtrip.console.sandbox;

import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Services;
import dev.roundtrip.schemas.Order;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;

/** Orders that each show one way of ending. They use SKUs of their own, and bring their stock. */
public enum Sample {
  GOOD("pm_card_visa", "100-0001"),
  TEN("pm_card_visa", "100-0001"),
  DECLINED("pm_card_chargeDeclined", "100-0001"),
  UNSHIPPABLE("pm_card_visa", "000-0000"),
  SOLD_OUT("pm_card_visa", "100-0001"),
  REFUND_FAILS("pm_card_refundFail", "000-0000");

  private static final String SKU = "SAMPLE-MUG";
  private static final int YEN_EACH = 2400;
  private static final int MORE_THAN_THERE_IS = 10_000_000;

  private final String card;
  private final String postalCode;

  Sample(String card, String postalCode) {
    this.card = card;
    this.postalCode = postalCode;
  }

  int orders() {
    return this == TEN ? 10 : 1;
  }

  void place(Services services) {
    services
        .inventory()
        .adjust(
            Order.MAIN_WAREHOUSE, SKU, UUID.randomUUID().toString(), orders(), "For sample orders");
    IntStream.range(0, orders())
        .mapToObj(any -> services.orders().place(order()))
        .toList()
        .forEach(Fetch::get);
  }

  private Map<String, Object> order() {
    return Map.of(
        "orderId",
        "SAMPLE-" + UUID.randomUUID().toString().substring(0, 8).toUpperCase(Locale.ROOT),
        "lines",
        List.of(Map.of("sku", SKU, "quantity", this == SOLD_OUT ? MORE_THAN_THERE_IS : 1)),
        "amount",
        YEN_EACH,
        "currency",
        "JPY",
        "paymentMethod",
        card,
        "shippingAddress",
        Map.of(
            "name",
            "Test Customer",
            "line1",
            "1-1 Test",
            "city",
            "Tokyo",
            "postalCode",
            postalCode,
            "country",
            "JP"));
  }
}
