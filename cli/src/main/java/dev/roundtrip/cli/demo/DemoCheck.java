package dev.roundtrip.cli.demo;

import dev.roundtrip.api.Page;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.LineItem;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderOverview;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.cli.Words;
import dev.roundtrip.sandbox.SandboxApi;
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
final class DemoCheck implements Scene {
  private record Sum(String orderId, String currency, long amount) {}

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
    OrderOverview overview = shop.await(OrderApi.OVERVIEW.of(), all -> all.waiting().isEmpty());
    shop.orders().forEach(this::count);
    long orders = overview.total();
    shop.check(
        overview.waiting().isEmpty(),
        Words.count(orders, "order") + " ended, and nothing is owed or in doubt");
    SandboxApi.LedgerView ledger = shop.client().call(SandboxApi.LEDGER.of());
    checkMoney(shop, ledger);
    checkLabels(shop, ledger);
    checkStock(shop);
  }

  private void count(OrderView order) {
    warehouses.add(order.warehouse());
    if (!order.status().succeeded()) {
      return;
    }
    if (order.amount() > 0) {
      due.add(new Sum(order.orderId(), order.currency(), order.amount()));
    }
    List<LineItem> goods = order.lines().stream().filter(LineItem::holdsStock).toList();
    if (!goods.isEmpty()) {
      parcels.add(order.orderId());
    }
    goods.forEach(
        line -> sold.merge(new Shelf(order.warehouse(), line.sku()), line.quantity(), Long::sum));
  }

  /** Each charge pays for one completed order, or has one refund. */
  private void checkMoney(DemoShop shop, SandboxApi.LedgerView ledger) {
    List<Sum> charges =
        ledger.charges().stream()
            .map(charge -> new Sum(charge.orderId(), charge.currency(), charge.amount()))
            .toList();
    List<Sum> refunds =
        ledger.refunds().stream()
            .filter(refund -> refund.status().equals("succeeded"))
            .map(refund -> new Sum(refund.orderId(), refund.currency(), refund.amount()))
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

  private void checkLabels(DemoShop shop, SandboxApi.LedgerView ledger) {
    List<String> labelled =
        ledger.labels().stream()
            .filter(label -> !label.voided())
            .map(label -> label.orderId())
            .toList();
    shop.check(
        tally(labelled.stream()).equals(tally(parcels.stream())),
        Words.count(labelled.size(), "label") + " bought, one for each completed order with goods");
  }

  private void checkStock(DemoShop shop) {
    Map<Shelf, Long> held = new HashMap<>();
    for (String warehouse : warehouses) {
      shop.client()
          .list(
              StockApi.LIST
                  .of()
                  .where(StockApi.WAREHOUSE, warehouse)
                  .where(Parameter.LIMIT, Page.MAX_ITEMS))
          .forEach(
              level ->
                  held.put(new Shelf(warehouse, level.sku()), level.onHand() - level.available()));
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
