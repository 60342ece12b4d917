package dev.roundtrip.examples.storefront;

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

  /** Names its picture, its words and its field in a form. */
  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
