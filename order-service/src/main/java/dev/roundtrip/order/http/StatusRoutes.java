package dev.roundtrip.order.http;

import dev.roundtrip.order.kafka.OrderWorker;
import dev.roundtrip.order.kafka.StatusCounts.Counts;
import dev.roundtrip.order.rules.Status;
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
import java.util.stream.Collectors;

/** All orders at a glance, now and over the last minutes. */
public final class StatusRoutes {
  private static final int MAX_MINUTES = 7 * 24 * 60;

  record Minute(Instant time, Map<Status, Long> counts) {}

  record History(List<Minute> minutes) {}

  private final PartitionRouter<OrderWorker> router;
  private final Route route;

  public StatusRoutes(PartitionRouter<OrderWorker> router, Route route) {
    this.router = router;
    this.route = route;
  }

  public void addTo(Api api) {
    api.get(
        "/status/orders",
        Access.INSPECT,
        request ->
            router.gather(
                request,
                Overview.class,
                worker -> Overview.of(worker.book(), route),
                parts -> Reply.ok(parts.stream().reduce(Overview::plus).orElseThrow())));
    api.get("/status/orders/history", Access.INSPECT, this::history);
  }

  private CompletionStage<Reply> history(Request request) {
    Instant from =
        Instant.now().minus(Duration.ofMinutes(request.count("minutes", 60, MAX_MINUTES)));
    return router.gather(
        request,
        History.class,
        worker -> history(worker.book().statusCounts().after(from)),
        parts ->
            Reply.ok(
                history(
                    parts.stream()
                        .flatMap(part -> part.minutes().stream())
                        .collect(
                            Collectors.toMap(
                                Minute::time,
                                minute -> new Counts(minute.counts()),
                                Counts::plus)))));
  }

  private static History history(Map<Instant, Counts> minutes) {
    return new History(
        new TreeMap<>(minutes)
            .entrySet().stream()
                .map(minute -> new Minute(minute.getKey(), minute.getValue().counts()))
                .toList());
  }
}
