package dev.roundtrip.order.kafka;

import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.PartitionMovedException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;

/** The callers who asked to wait for an order. Each is answered only from committed state. */
final class Waiters {
  private static final Duration SWEEP = Duration.ofMillis(100);

  private record Waiter(
      Predicate<OrderStory> until, Instant giveUp, CompletableFuture<OrderStory> answer) {}

  private final PartitionContext partition;
  private final Map<String, List<Waiter>> byOrder = new HashMap<>();
  private final Wave wave = new Wave();
  private Instant nextSweep = Instant.MIN;

  Waiters(PartitionContext partition) {
    this.partition = partition;
    partition.lingerWhile(wave::dueSoon);
  }

  /** The story once the condition holds, or as it stands when patience runs out. */
  CompletableFuture<OrderStory> await(
      OrderStory story, Predicate<OrderStory> until, Duration patience) {
    CompletableFuture<OrderStory> answer = new CompletableFuture<>();
    if (patience.isZero() || until.test(story)) {
      partition.answer(answer, story);
    } else {
      byOrder
          .computeIfAbsent(story.orderId(), orderId -> new ArrayList<>(1))
          .add(new Waiter(until, partition.now().plus(patience), answer));
      if (story.context().placedAt().equals(partition.now())) {
        partition.afterCommit(() -> wave.left(story.orderId()));
      }
    }
    return answer;
  }

  void changed(OrderStory story) {
    List<Waiter> waiting = byOrder.get(story.orderId());
    if (waiting != null) {
      waiting.removeIf(waiter -> waiter.until().test(story) && answer(waiter, story));
      if (waiting.isEmpty()) {
        byOrder.remove(story.orderId());
      }
    }
  }

  void tick(Instant now, Function<String, OrderStory> stories) {
    if (now.isBefore(nextSweep)) {
      return;
    }
    nextSweep = now.plus(SWEEP);
    byOrder.forEach(
        (orderId, waiting) ->
            waiting.removeIf(
                waiter -> now.isAfter(waiter.giveUp()) && answer(waiter, stories.apply(orderId))));
    byOrder.values().removeIf(List::isEmpty);
  }

  void close() {
    byOrder
        .values()
        .forEach(
            waiting ->
                waiting.forEach(
                    waiter ->
                        waiter.answer().completeExceptionally(new PartitionMovedException())));
  }

  private boolean answer(Waiter waiter, OrderStory story) {
    partition.answer(waiter.answer(), story);
    wave.back(story.orderId(), story.context().placedAt(), partition.now());
    return true;
  }
}
