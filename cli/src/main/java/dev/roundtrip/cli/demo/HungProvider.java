package dev.roundtrip.cli.demo;

import dev.roundtrip.api.orders.LineItem;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.server.FaultApi;
import dev.roundtrip.api.server.FaultSettings;
import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.cli.Words;
import dev.roundtrip.cli.orders.Timeline;
import dev.roundtrip.cli.status.Situation;
import dev.roundtrip.cli.status.StatusLines;
import dev.roundtrip.importer.ConcurrentCalls;
import dev.roundtrip.sandbox.Ledger;
import dev.roundtrip.sandbox.SandboxApi;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The night that Roundtrip exists for: charges take effect, and the provider never says so. */
final class HungProvider implements Scene {
  static final String PAYMENT_DEADLINE = "2s";

  private static final int ORDERS = 300;
  private static final String SKU = "ITEM-B";
  private static final String PREFIX = "NIGHT-";

  @Override
  public String title() {
    return "The payment provider hangs, with " + ORDERS + " orders in flight";
  }

  @Override
  public void play(DemoShop shop) {
    shop.say(
        "Charges take effect but never answer, and the provider's lookups are down. Each order gives"
            + " up at its deadline (2 s here, 30 s by default). This is roundtrip status then:");
    shop.setStock(SKU, ORDERS);
    shop.client()
        .call(
            FaultApi.REPLACE.with(
                new FaultSettings().mode("charge", "loseAnswer").mode("lookup", "down")));
    placeOrders(shop);
    shop.await(
        OrderApi.OVERVIEW.of(),
        all -> all.count(OrderStatus.PENDING) + all.count(OrderStatus.COMPENSATING) == 0);
    new StatusLines(Situation.ask(shop.settings()), SteadyClock.now()).print(shop.out());
    shop.out().println();
    long available = shop.client().call(StockApi.READ.of(SKU)).available();
    shop.check(
        available == ORDERS,
        "%d of %d units are back on sale, while the provider is still down"
            .formatted(available, ORDERS));

    shop.client().call(FaultApi.REPLACE.with(new FaultSettings()));
    Instant returned = SteadyClock.now();
    shop.await(OrderApi.OVERVIEW.of(), all -> all.waiting().isEmpty());
    SandboxApi.LedgerView ledger = shop.client().call(SandboxApi.LEDGER.of());
    List<String> charged = tonights(ledger.charges().stream().map(Ledger.Charge::orderId));
    List<String> refunded = tonights(ledger.refunds().stream().map(Ledger.Refund::orderId));
    shop.check(
        !charged.isEmpty() && charged.equals(refunded),
        "%s after it returns, its %d charges have had %d refunds, with no one's help"
            .formatted(
                Words.span(Duration.between(returned, SteadyClock.now())),
                charged.size(),
                refunded.size()));
    shop.out().println();
    String example = charged.stream().findFirst().orElse(PREFIX + "001");
    Timeline.of(shop.client(), shop.client().call(OrderApi.READ.of(example))).print(shop.out());
  }

  private static void placeOrders(DemoShop shop) {
    ConcurrentCalls.each(
        IntStream.rangeClosed(1, ORDERS).mapToObj(n -> PREFIX + "%03d".formatted(n)).toList(),
        id ->
            shop.client()
                .call(
                    OrderApi.PLACE.with(
                        DemoShop.order(id, LineItem.of(SKU, 1), 2400, "pm_card_visa", "100-0001"))),
        (id, accepted) -> {});
  }

  private static List<String> tonights(Stream<String> orderIds) {
    return orderIds.filter(orderId -> orderId.startsWith(PREFIX)).sorted().toList();
  }
}
