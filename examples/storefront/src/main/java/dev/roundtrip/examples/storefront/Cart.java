package dev.roundtrip.examples.storefront;

import static java.util.stream.Collectors.joining;

import dev.roundtrip.api.orders.LineItem;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a buyer means to buy. It travels as text in a cookie and in the checkout form, so it holds
 * no price. One cart becomes one order, however often it is sent.
 */
record Cart(String id, Map<Item, Integer> quantities) {
  static final int MAX_QUANTITY = 99;

  private static final Pattern TEXT = Pattern.compile("(" + Buyer.ID + ")[.a-z0-9-]*");

  static Cart empty() {
    return new Cart(Buyer.randomId(), Map.of());
  }

  /** Reads what {@link #text} wrote. */
  static Optional<Cart> parse(String text) {
    Matcher whole = TEXT.matcher(text);
    if (!whole.matches()) {
      return Optional.empty();
    }
    Cart cart = new Cart(whole.group(1), Map.of());
    for (Item item : Item.values()) {
      Matcher line = Pattern.compile("\\." + item.key() + "-(\\d\\d?)\\b").matcher(text);
      cart = cart.with(item, line.find() ? Integer.parseInt(line.group(1)) : 0);
    }
    return Optional.of(cart).filter(read -> read.text().equals(text));
  }

  String text() {
    return quantities.entrySet().stream()
        .map(line -> "." + line.getKey().key() + "-" + line.getValue())
        .collect(joining("", id, ""));
  }

  Cart with(Item item, int quantity) {
    Map<Item, Integer> changed = new EnumMap<>(Item.class);
    changed.putAll(quantities);
    changed.put(item, quantity);
    changed.remove(item, 0);
    return new Cart(id, changed);
  }

  int quantityOf(Item item) {
    return quantities.getOrDefault(item, 0);
  }

  int units() {
    return quantities.values().stream().mapToInt(Integer::intValue).sum();
  }

  long total() {
    return quantities.keySet().stream().mapToLong(item -> item.price * quantityOf(item)).sum();
  }

  List<LineItem> lines() {
    return quantities.keySet().stream()
        .map(item -> LineItem.of(item.sku, quantityOf(item)))
        .toList();
  }
}
