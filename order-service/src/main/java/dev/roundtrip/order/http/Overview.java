package dev.roundtrip.order.http;

import dev.roundtrip.order.kafka.OrderBook;
import dev.roundtrip.order.rules.MoneyState;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.order.rules.Waits;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is waiting, on what and for how long. Money is in minor units, by currency.
 *
 * @param oldestOrderId the order that has waited since {@code oldestOpen}
 * @param held charged, for orders that are still under way
 * @param owed charged, and to be refunded
 * @param inDoubt perhaps charged: the provider has not said
 */
record Overview(
    Map<Status, Long> counts,
    List<Waiting> waiting,
    @Nullable Instant oldestOpen,
    @Nullable String oldestOrderId,
    Map<String, Long> held,
    Map<String, Long> owed,
    Map<String, Long> inDoubt,
    long needsAttention,
    List<String> route) {

  /** The orders that wait on one step in one way. */
  record Waiting(
      String step, Standing standing, long orders, Instant since, Map<String, Long> money) {
    Waiting plus(Waiting other) {
      return new Waiting(
          step,
          standing,
          orders + other.orders,
          earlier(since, other.since),
          sum(money, other.money));
    }
  }

  static Overview of(OrderBook book, Route route) {
    Map<Status, Long> counts = new EnumMap<>(Status.class);
    Stream.of(Status.values())
        .forEach(
            status ->
                counts.put(status, book.statusCounts().total().counts().getOrDefault(status, 0L)));
    return book.open()
        .map(Overview::of)
        .reduce(
            new Overview(
                counts, List.of(), null, null, Map.of(), Map.of(), Map.of(), 0, route.steps()),
            Overview::plus);
  }

  private static Overview of(OrderStory story) {
    Map<String, Long> money =
        story.context().amount() == 0
            ? Map.of()
            : Map.of(story.context().currency(), story.context().amount());
    Waits waits = Waits.of(story);
    MoneyState state = MoneyState.of(story);
    return new Overview(
        Map.of(),
        waits.steps().stream()
            .map(wait -> new Waiting(wait.step(), wait.standing(), 1, wait.since(), money))
            .toList(),
        waits.since(),
        story.orderId(),
        state == MoneyState.HELD ? money : Map.of(),
        state == MoneyState.OWED ? money : Map.of(),
        state == MoneyState.IN_DOUBT ? money : Map.of(),
        story.stuckSteps().isEmpty() ? 0 : 1,
        List.of());
  }

  Overview plus(Overview other) {
    Map<String, Waiting> merged = new TreeMap<>();
    Stream.concat(waiting.stream(), other.waiting.stream())
        .forEach(wait -> merged.merge(wait.step() + ' ' + wait.standing(), wait, Waiting::plus));
    Overview older =
        other.oldestOpen != null && (oldestOpen == null || other.oldestOpen.isBefore(oldestOpen))
            ? other
            : this;
    return new Overview(
        sum(counts, other.counts),
        List.copyOf(merged.values()),
        older.oldestOpen,
        older.oldestOrderId,
        sum(held, other.held),
        sum(owed, other.owed),
        sum(inDoubt, other.inDoubt),
        needsAttention + other.needsAttention,
        route);
  }

  private static Instant earlier(Instant one, Instant other) {
    return one.isBefore(other) ? one : other;
  }

  private static <K> Map<K, Long> sum(Map<K, Long> one, Map<K, Long> other) {
    if (other.isEmpty()) {
      return one;
    }
    Map<K, Long> sum = new TreeMap<>(one);
    other.forEach((key, value) -> sum.merge(key, value, Math::addExact));
    return sum;
  }
}
