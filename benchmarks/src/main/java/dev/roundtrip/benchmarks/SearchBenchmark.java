package dev.roundtrip.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Client;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.base.Settings;
import dev.roundtrip.benchmarks.books.Workload;
import dev.roundtrip.benchmarks.load.Driver;
import dev.roundtrip.benchmarks.load.Load;
import dev.roundtrip.benchmarks.load.LoadRequest;
import dev.roundtrip.cli.Words;
import dev.roundtrip.schemas.Route;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code benchmarks/run search}. */
@Command(
    name = "search",
    description =
        "Place many orders, and measure the console's searches and lists. It starts dev, unless given --url.")
final class SearchBenchmark extends Benchmark {
  private static final int FEWEST_ORDERS = 1000;

  /** Orders come in rounds of twenty, of which the first completes. */
  private static final int ROUND = 20;

  @Option(names = "--orders", paramLabel = "N", description = "Orders to store (${DEFAULT-VALUE}).")
  int orders = 1_000_000;

  @Override
  List<Integer> usualConnections() {
    return List.of(1);
  }

  @Override
  void checkOptions() {
    Benchmarks.atLeast(FEWEST_ORDERS, "--orders", orders);
  }

  @Override
  void run(Settings server, Driver driver, List<Load> loads) throws IOException {
    OrdersBenchmark.requireSandbox(server);
    common.err().println("Placing " + Words.count(orders, "order"));
    Workload workload = OrdersBenchmark.fill(driver, orders);
    Client client = Client.of(server, Route.ORDER);
    OrderView sought =
        client.call(OrderApi.READ.of(workload.orderId(orders * 4 / 9 / ROUND * ROUND)));
    for (Load load : loads) {
      for (var search : searchesFor(sought).entrySet()) {
        boolean found =
            client
                .list(OrderApi.LIST.of().where(OrderApi.SEARCH, search.getValue()))
                .anyMatch(order -> order.orderId().equals(sought.orderId()));
        measure(
            driver,
            load,
            search.getKey(),
            "/console/orders?search=" + Call.escape(search.getValue()),
            found ? List.of() : List.of(search.getValue() + " did not find " + sought.orderId()));
      }
      for (var page : pages(sought).entrySet()) {
        measure(driver, load, page.getKey(), page.getValue(), List.of());
      }
    }
  }

  /** Too few orders match any of these to fill a page, so each search goes through them all. */
  private static Map<String, String> searchesFor(OrderView order) {
    String id = order.orderId();
    Map<String, String> searches = new LinkedHashMap<>();
    searches.put("search: digits of an id", id.substring(id.indexOf('-') + 1, id.length() - 1));
    searches.put("search: payment id", requireNonNull(order.paymentId()));
    searches.put("search: tracking code", requireNonNull(order.trackingCode()));
    return searches;
  }

  private static Map<String, String> pages(OrderView order) {
    LocalDate day = LocalDate.ofInstant(order.placedAt(), ZoneOffset.UTC);
    Map<String, String> pages = new LinkedHashMap<>();
    pages.put("overview", "/");
    pages.put("orders", "/console/orders");
    pages.put("failed orders of a day", "/console/orders?show=FAILED&from=" + day + "&to=" + day);
    pages.put("one order", "/console/order?id=" + order.orderId());
    pages.put("busy warehouse", "/console/warehouse");
    pages.put("idle warehouse", "/console/warehouse?warehouse=idle");
    pages.put("needs attention", "/console/attention");
    pages.put("stock", "/console/stock");
    return pages;
  }

  private void measure(Driver driver, Load load, String name, String page, List<String> findings)
      throws IOException {
    Driver.Run run =
        driver.measure("console", load, Duration.ofSeconds(seconds), any -> LoadRequest.get(page));
    report(name, load, run.figures(), findings);
  }
}
