package dev.roundtrip.examples.storefront;

import io.vertx.ext.web.handler.HttpException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The shelf and the cart. Nothing is held until the order is placed.
 *
 * @param widget the address of the script that takes questions, or empty
 */
record CartPages(Checkout checkout, String widget) {
  void shelf(Visit visit) {
    List<?> items =
        Stream.of(Item.values())
            .map(
                item ->
                    Map.of(
                        "item", describe(item, 1, visit.words), "inStock", checkout.inStock(item)))
            .toList();
    visit.show(
        "shelf",
        Map.of(
            "items", items, "widget", Optional.of(widget).filter(address -> !address.isEmpty())));
  }

  void cart(Visit visit) {
    visit.show("cart", describe(visit.cart(), visit.words));
  }

  /** Takes {@code add=mug} for one more, and {@code mug=3} for that many. */
  void change(Visit visit) {
    Cart cart = visit.cart();
    for (Item item : Item.values()) {
      String given = visit.field(item.key());
      if (visit.field("add").equals(item.key())) {
        cart = cart.with(item, Math.min(cart.quantityOf(item) + 1, Cart.MAX_QUANTITY));
      } else if (given.matches("[0-9]{1,2}")) {
        cart = cart.with(item, Integer.parseInt(given));
      } else if (!given.isEmpty()) {
        throw new HttpException(400);
      }
    }
    visit.keep(cart);
    visit.goTo(visit.field("then").equals("checkout") ? "/shop/checkout" : "/shop/cart");
  }

  static Map<String, Object> describe(Cart cart, Words words) {
    List<?> lines = describe(cart::quantityOf, words);
    return Map.of(
        "cart", cart.text(),
        "empty", lines.isEmpty(),
        "lines", lines,
        "total", words.yen(cart.total()));
  }

  /** A line for each item of which there are any. */
  static List<?> describe(ToLongFunction<Item> quantity, Words words) {
    return Stream.of(Item.values())
        .filter(item -> quantity.applyAsLong(item) > 0)
        .map(item -> describe(item, quantity.applyAsLong(item), words))
        .toList();
  }

  static Map<String, Object> describe(Item item, long quantity, Words words) {
    return Map.of(
        "key",
        item.key(),
        "sku",
        item.sku,
        "name",
        words.say(item.key()),
        "about",
        words.say(item.key() + "About"),
        "quantity",
        quantity,
        "price",
        words.yen(item.price * quantity));
  }
}
