package dev.roundtrip.order.http;

import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderHistory;
import dev.roundtrip.api.orders.OrderOverview;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.base.Sums;
import dev.roundtrip.order.kafka.OrderWorker;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import dev.roundtrip.schemas.Route;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

/** All orders at a glance, now and over the last minutes. */
public final class StatusRoutes {

  private final PartitionRouter<OrderWorker> router;
  private final Route route;

  public StatusRoutes(PartitionRouter<OrderWorker> router, Route route) {
    this.router = router;
    this.route = route;
  }

  public void addTo(Api api) {
    api.serve(
        OrderApi.OVERVIEW,
        Access.INSPECT,
        request ->
            router.gather(
                request,
                OrderOverview.class,
                worker -> Overviews.of(worker.book(), route),
                parts -> Reply.ok(parts.stream().reduce(Overviews::plus).orElseThrow())));
    api.serve(OrderApi.HISTORY, Access.INSPECT, this::history);
  }

  private CompletionStage<Reply> history(Request request) {
    Instant from = SteadyClock.now().minus(Duration.ofMinutes(request.count(OrderApi.MINUTES)));
    return router.gather(
        request,
        OrderHistory.class,
        worker ->
            history(
                worker.book().statusCounts().after(from).entrySet().stream()
                    .map(
                        minute ->
                            new OrderHistory.Minute(
                                minute.getKey(),
                                OrderViews.of(minute.getValue().counts()),
                                worker.book().statusCounts().notPaidIn(minute.getKey())))),
        parts -> Reply.ok(history(parts.stream().flatMap(part -> part.minutes().stream()))));
  }

  /** In order of time, with the parts of one minute added up. */
  private static OrderHistory history(Stream<OrderHistory.Minute> parts) {
    Map<Instant, OrderHistory.Minute> minutes = new TreeMap<>();
    parts.forEach(part -> minutes.merge(part.time(), part, StatusRoutes::sum));
    return new OrderHistory(List.copyOf(minutes.values()));
  }

  private static OrderHistory.Minute sum(OrderHistory.Minute one, OrderHistory.Minute other) {
    return new OrderHistory.Minute(
        one.time(), Sums.byKey(one.counts(), other.counts()), one.notPaid() + other.notPaid());
  }
}
