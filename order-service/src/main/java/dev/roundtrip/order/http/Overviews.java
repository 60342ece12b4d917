package dev.roundtrip.order.http;

import dev.roundtrip.api.orders.OrderOverview;
import dev.roundtrip.api.orders.OrderOverview.Waiting;
import dev.roundtrip.base.Sums;
import dev.roundtrip.order.kafka.OrderBook;
import dev.roundtrip.order.kafka.UnpaidTotals;
import dev.roundtrip.order.rules.MoneyState;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.OrderStory.StepState;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.order.rules.Waits;
import dev.roundtrip.schemas.Route;
import java.time.Instant;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Adds open orders up into an overview, and the overviews of partitions into one. */
final class Overviews {
  private Overviews() {}

  private static Waiting plus(Waiting one, Waiting other) {
    return new Waiting(
        one.step(),
        one.standing(),
        one.orders() + other.orders(),
        earlier(one.since(), other.since()),
        Sums.byKey(one.money(), other.money()));
  }

  static OrderOverview of(OrderBook book, Route route) {
    Map<Status, Long> counts = new EnumMap<>(Status.class);
    Stream.of(Status.values())
        .forEach(
            status ->
                counts.put(status, book.statusCounts().total().counts().getOrDefault(status, 0L)));
    UnpaidTotals unpaid = book.unpaid();
    return book.open()
        .map(Overviews::of)
        .reduce(
            new OrderOverview(
                OrderViews.of(counts),
                List.of(),
                null,
                null,
                Map.of(),
                Map.of(),
                Map.of(),
                0,
                route.steps(),
                unpaid.awaitingBuyer(),
                unpaid.awaited(),
                unpaid.authorised(),
                unpaid.due(),
                Map.of()),
            Overviews::plus);
  }

  private static OrderOverview of(OrderStory story) {
    Map<String, Long> money = sumOf(story, MoneyState.amountOf(story));
    Waits waits = Waits.of(story);
    MoneyState state = MoneyState.of(story);
    return new OrderOverview(
        Map.of(),
        oldestOfEachKind(waits).stream()
            .map(
                wait ->
                    new Waiting(
                        wait.step(),
                        OrderViews.of(wait.standing()),
                        1,
                        wait.since(),
                        sumOf(story, MoneyState.behind(story, wait))))
            .toList(),
        waits.since(),
        story.orderId(),
        state == MoneyState.HELD ? money : Map.of(),
        state == MoneyState.OWED ? money : Map.of(),
        state == MoneyState.IN_DOUBT ? money : Map.of(),
        story.stuckSteps().isEmpty() ? 0 : 1,
        List.of(),
        0,
        Map.of(),
        Map.of(),
        Map.of(),
        waits.heldUpBy().stream().collect(Collectors.toMap(step -> step, step -> 1L)));
  }

  private static Map<String, Long> sumOf(OrderStory story, long amount) {
    return amount == 0 ? Map.of() : Map.of(story.context().currency(), amount);
  }

  /** An order counts once for a step, however many of its parts wait there. */
  private static List<StepState> oldestOfEachKind(Waits waits) {
    Map<String, StepState> oldest = new LinkedHashMap<>();
    for (StepState wait : waits.steps()) {
      oldest.merge(
          wait.step() + ' ' + wait.standing(),
          wait,
          (one, other) -> other.since().isBefore(one.since()) ? other : one);
    }
    return List.copyOf(oldest.values());
  }

  static OrderOverview plus(OrderOverview one, OrderOverview other) {
    Map<String, Waiting> merged = new TreeMap<>();
    Stream.concat(one.waiting().stream(), other.waiting().stream())
        .forEach(wait -> merged.merge(wait.step() + ' ' + wait.standing(), wait, Overviews::plus));
    OrderOverview older =
        other.oldestOpen() != null
                && (one.oldestOpen() == null || other.oldestOpen().isBefore(one.oldestOpen()))
            ? other
            : one;
    return new OrderOverview(
        Sums.byKey(one.counts(), other.counts()),
        List.copyOf(merged.values()),
        older.oldestOpen(),
        older.oldestOrderId(),
        Sums.byKey(one.held(), other.held()),
        Sums.byKey(one.owed(), other.owed()),
        Sums.byKey(one.inDoubt(), other.inDoubt()),
        one.needsAttention() + other.needsAttention(),
        one.route(),
        one.awaitingBuyer() + other.awaitingBuyer(),
        Sums.byKey(one.awaited(), other.awaited()),
        Sums.byKey(one.authorised(), other.authorised()),
        Sums.byKey(one.due(), other.due()),
        Sums.byKey(one.heldUp(), other.heldUp()));
  }

  private static Instant earlier(Instant one, Instant other) {
    return one.isBefore(other) ? one : other;
  }
}
