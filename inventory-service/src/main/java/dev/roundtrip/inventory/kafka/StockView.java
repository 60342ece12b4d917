package dev.roundtrip.inventory.kafka;

import dev.roundtrip.inventory.rules.Level;

/** One SKU's stock, as the routes give it. */
public record StockView(
    String sku,
    String warehouse,
    boolean tracked,
    long onHand,
    long available,
    long confirming,
    long confirmed) {
  static StockView of(String warehouse, String sku, Level level) {
    return new StockView(
        sku,
        warehouse,
        level.tracked(),
        level.onHand(),
        level.available(),
        level.confirming(),
        level.confirmed());
  }
}
