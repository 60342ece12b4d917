package dev.roundtrip.cli.demo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.cli.Client;
import dev.roundtrip.cli.Words;
import dev.roundtrip.cli.orders.OrderView;
import dev.roundtrip.schemas.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds every order against the stock, and against the sandbox's own ledger. */
final class Books implements Scene {
  private record Sum(String orderId, String currency, long amount) {
    static Sum of(JsonNode json) {
      return new Sum(
          json.path("orderId").asText(),
          json.path("currency").asText(),
          json.path("amount").asLong());
    }
  }

  private record Shelf(String warehouse, String sku) {}

  private final List<Sum> due = new ArrayList<>();
  private final List<String> parcels = new ArrayList<>();
  private final Map<Shelf, Long> sold = new HashMap<>();
  private final Set<String> warehouses = new HashSet<>();

  @Override
  public String title() {
    return "The books";
  }

  @Override
  public void play(DemoShop shop) {
    shop.say("The sandbox plays bank and carrier, and keeps a ledger of its own.");
    JsonNode overview = shop.await("/status/orders", all -> all.path("waiting").isEmpty());
    OrderView.list(shop.client(), "", Client.MAX_PAGE).forEach(this::count);
    long orders = overview.path("counts").valueStream().mapToLong(JsonNode::asLong).sum();
    shop.check(
        overview.path("waiting").isEmpty(),
        Words.count(orders, "order") + " ended, and nothing is owed or in doubt");
    JsonNode ledger = shop.client().get("/sandbox/ledger");
    checkMoney(shop, ledger);
    checkLabels(shop, ledger);
    checkStock(shop);
  }

  private void count(OrderView order) {
    warehouses.add(order.text("warehouse"));
    if (!order.succeeded()) {
      return;
    }
    if (order.amount() > 0) {
      due.add(Sum.of(order.json()));
    }
    List<Line> goods = order.lines().stream().filter(Line::goods).toList();
    if (!goods.isEmpty()) {
      parcels.add(order.id());
    }
    goods.forEach(
        line ->
            sold.merge(new Shelf(order.text("warehouse"), line.sku()), line.quantity(), Long::sum));
  }

  /** Each charge pays for one completed order, or has one refund. */
  private void checkMoney(DemoShop shop, JsonNode ledger) {
    List<Sum> charges = ledger.path("charges").valueStream().map(Sum::of).toList();
    List<Sum> refunds =
        ledger
            .path("refunds")
            .valueStream()
            .filter(refund -> refund.path("status").asText().equals("succeeded"))
            .map(Sum::of)
            .toList();
    shop.check(
        tally(charges.stream()).equals(tally(Stream.concat(due.stream(), refunds.stream()))),
        "%s less %s leave %s, which the completed orders cost"
            .formatted(
                Words.count(charges.size(), "charge"),
                Words.count(refunds.size(), "refund"),
                Words.money(
                    due.stream()
                        .collect(Collectors.toMap(Sum::currency, Sum::amount, Long::sum)))));
  }

  private void checkLabels(DemoShop shop, JsonNode ledger) {
    List<String> labelled =
        ledger
            .path("labels")
            .valueStream()
            .filter(label -> !label.path("voided").asBoolean())
            .map(label -> label.path("orderId").asText())
            .toList();
    shop.check(
        tally(labelled.stream()).equals(tally(parcels.stream())),
        Words.count(labelled.size(), "label") + " bought, one for each completed order with goods");
  }

  private void checkStock(DemoShop shop) {
    Map<Shelf, Long> held = new HashMap<>();
    for (String warehouse : warehouses) {
      shop.client()
          .pages(Client.path("/stock?warehouse=%s&limit=%s", warehouse, Client.MAX_PAGE), "stock")
          .forEach(
              level ->
                  held.put(
                      new Shelf(warehouse, level.path("sku").asText()),
                      level.path("onHand").asLong() - level.path("available").asLong()));
    }
    held.values().removeIf(units -> units == 0);
    shop.check(
        held.equals(sold),
        Words.count(held.values().stream().mapToLong(Long::longValue).sum(), "unit")
            + " of stock held, exactly the completed orders' goods");
  }

  private static <T> Map<T, Long> tally(Stream<T> items) {
    return items.collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
  }
}
