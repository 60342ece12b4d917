package dev.roundtrip.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Settings;
import dev.roundtrip.benchmarks.books.Bookkeeper;
import dev.roundtrip.benchmarks.books.Workload;
import dev.roundtrip.benchmarks.load.ConnectionPool;
import dev.roundtrip.benchmarks.load.Driver;
import dev.roundtrip.benchmarks.load.Load;
import dev.roundtrip.benchmarks.load.LoadRequest;
import io.vertx.core.Future;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** {@code benchmarks/run lives}. */
@Command(
    name = "lives",
    description = "Measure whole lives: a buyer pays, two parcels leave, and one unit comes back.")
final class LivesBenchmark extends Benchmark {
  private static final List<String> SERVICES = List.of("order", "payment", "sandbox");
  private static final Load WARMUP = new Load(Load.Loop.CLOSED, 256);
  private static final int REFUND = 2500;
  private static final Map<String, Integer> ENTRIES_OF_A_LIFE =
      Map.of("charges", 1, "labels", 2, "refunds", 1);
  private static final String ONE_UNIT = "'lines':[{'sku':'LIFE','quantity':1}]";

  @Override
  List<Integer> usualConnections() {
    return List.of(1, 64, 2048);
  }

  @Override
  void run(Settings server, Driver driver, List<Load> loads) throws IOException {
    OrdersBenchmark.requireSandbox(server);
    driver
        .deliver(
            "inventory", 1, Stream.of(LoadRequest.put("/stock/LIFE", "{\"onHand\":1000000000}")))
        .await();
    if (warmup > 0) {
      measure(driver, Workload.newPrefix(), WARMUP, warmup);
    }
    for (Load load : loads) {
      String prefix = Workload.newPrefix();
      Driver.Run run = measure(driver, prefix, load, seconds);
      Map<String, Integer> ledger = new Bookkeeper(server).ledgerEntries(prefix);
      int lives = run.accepted().cardinality();
      List<String> findings = new ArrayList<>();
      ENTRIES_OF_A_LIFE.forEach(
          (list, each) -> {
            int found = ledger.getOrDefault(list, 0);
            if (found != each * lives) {
              findings.add("%d lives left %d %s in the ledger".formatted(lives, found, list));
            }
          });
      report("whole lives", load, run.figures(), findings);
    }
  }

  private static Driver.Run measure(Driver driver, String prefix, Load load, int seconds) {
    return driver.measure(
        SERVICES,
        load,
        Duration.ofSeconds(seconds),
        (servers, life) -> live(prefix + life, servers.get(0), servers.get(1), servers.get(2)));
  }

  private static Future<JsonNode> live(
      String id, ConnectionPool orders, ConnectionPool payments, ConnectionPool sandbox) {
    String order = "/orders/" + id;
    return orders
        .ask(post("/orders", forABuyer(id)).waiting())
        .map(view -> "/sandbox/payments/" + view.path("paymentId").asText() + "/pay")
        .compose(pay -> sandbox.ask(post(pay, "'paymentMethod':'pm_card_visa'")))
        .compose(paid -> payments.ask(LoadRequest.post("/payments/" + id + "/check", "")))
        .compose(checked -> orders.ask(LoadRequest.get(order).waiting()))
        .compose(completed -> Future.all(ship(orders, order, "a"), ship(orders, order, "b")))
        .compose(
            left ->
                orders.ask(
                    post(order + "/returns", "'id':'r','amount':" + REFUND + "," + ONE_UNIT)))
        .compose(announced -> orders.ask(post(order + "/returns/r/receive", "").waiting()))
        .expecting(view -> view.at("/money/refunded").asInt() == REFUND);
  }

  private static Future<JsonNode> ship(ConnectionPool orders, String order, String parcel) {
    return orders
        .ask(post(order + "/parcels", "'id':'" + parcel + "'," + ONE_UNIT).waiting())
        .compose(packed -> orders.ask(post(order + "/parcels/" + parcel + "/dispatch", "")));
  }

  private static String forABuyer(String id) {
    return "'orderId':'"
        + id
        + "','lines':[{'sku':'LIFE','quantity':2}],'amount':5000,'currency':'JPY',"
        + "'payment':{'mode':'buyer'},'shipping':{'label':'packing'},'shippingAddress':"
        + "{'name':'Test Customer','line1':'1-1 Test','city':'Tokyo','postalCode':'100-0001','country':'JP'}";
  }

  private static LoadRequest post(String path, String fields) {
    return LoadRequest.post(path, "{" + fields.replace('\'', '"') + "}");
  }
}
