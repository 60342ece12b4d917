package dev.roundtrip.order.http;

import dev.roundtrip.api.orders.OrderOverview;
import dev.roundtrip.order.kafka.OrderWorker;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.metrics.Metrics;
import dev.roundtrip.runtime.metrics.Reading;
import dev.roundtrip.schemas.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What {@code /status/orders} says, for the partitions of this instance. */
public final class OrderMetrics {
  private OrderMetrics() {}

  public static void addTo(Metrics metrics, Stage<OrderWorker> router, Route route) {
    metrics.onScrape(
        () -> router.askLocal(worker -> Overviews.of(worker.book(), route)),
        parts -> parts.stream().reduce(Overviews::plus).map(OrderMetrics::of).orElse(List.of()));
  }

  private static List<Reading> of(OrderOverview overview) {
    List<Reading> readings = new ArrayList<>();
    overview
        .counts()
        .forEach(
            (status, orders) ->
                readings.add(
                    Reading.of("roundtrip_orders", orders.doubleValue(), "status", status.name())));
    Map.of(
            "awaited",
            overview.awaited(),
            "authorised",
            overview.authorised(),
            "due",
            overview.due(),
            "held",
            overview.held(),
            "owed",
            overview.owed(),
            "in_doubt",
            overview.inDoubt())
        .forEach(
            (state, money) ->
                money.forEach(
                    (currency, amount) ->
                        readings.add(
                            Reading.of(
                                "roundtrip_money_minor_units",
                                amount.doubleValue(),
                                "state",
                                state,
                                "currency",
                                currency))));
    readings.add(Reading.of("roundtrip_orders_awaiting_buyer", (double) overview.awaitingBuyer()));
    readings.add(
        Reading.of("roundtrip_orders_needing_attention", (double) overview.needsAttention()));
    readings.add(
        Reading.age(
            "roundtrip_oldest_open_order_seconds", Optional.ofNullable(overview.oldestOpen())));
    return readings;
  }
}
