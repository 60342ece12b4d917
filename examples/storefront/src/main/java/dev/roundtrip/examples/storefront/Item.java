package dev.roundtrip.examples.storefront;

import dev.roundtrip.api.orders.Units;
import java.util.List;
import java.util.Locale;

/** What the shop sells. Prices are the shop's own: Roundtrip is told only an order's total. */
enum Item {
  MUG("ITEM-A", 2_500),
  TEAPOT("ITEM-B", 4_800),
  FLASK("ITEM-C", 3_600);

  static final String CURRENCY = "JPY";

  final String sku;
  final long price;

  Item(String sku, long price) {
    this.sku = sku;
    this.price = price;
  }

  long unitsIn(List<Units> lines) {
    return lines.stream().filter(line -> line.sku().equals(sku)).mapToLong(Units::quantity).sum();
  }

  /** Names its picture, its words and its field in a form. */
  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
