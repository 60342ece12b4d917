package dev.roundtrip.order.kafka;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.step.OrderDetailsCache;
import dev.roundtrip.schemas.Details;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Lets a request work with an order's details. They are in no store, so they are fetched from their
 * topic while the partition's thread goes on with other orders.
 */
public final class DetailsAccess implements AutoCloseable {
  /** A revision that has just been committed can take a moment to become readable. */
  private static final int MAX_READS = 4;

  private static final Duration MAX_WAIT = Duration.ofSeconds(3);

  private final Stage<OrderWorker> stage;
  private final OrderDetailsCache cache;

  public DetailsAccess(Stage<OrderWorker> stage, OrderDetailsCache.Archive archive) {
    this.stage = stage;
    this.cache = new OrderDetailsCache(archive);
  }

  /** What a request does on the partition's thread, once the details are to hand. */
  @FunctionalInterface
  public interface Action<T> {
    /** {@code details} is the latest revision; empty if it is erased, or cannot be read now. */
    CompletionStage<T> run(OrderWorker worker, Optional<Details> details);
  }

  /** Call it on the partition's thread. The answer comes once the action's work is committed. */
  public <T> CompletionStage<T> with(OrderWorker worker, String orderId, Action<T> action) {
    Optional<Details.Revision> wanted = worker.find(orderId).details();
    PartitionContext partition = worker.partition();
    int number = partition.number();
    CompletableFuture<Boolean> committed = new CompletableFuture<>();
    partition.answer(committed, true);
    return committed
        .thenCompose(
            done ->
                wanted
                    .map(revision -> read(orderId, number, revision, MAX_READS))
                    .orElseGet(() -> completedFuture(Optional.empty())))
        .thenCompose(
            details ->
                stage
                    .<CompletionStage<T>>ask(
                        number,
                        // Another request may have revised or erased them meanwhile.
                        later ->
                            later.find(orderId).details().equals(wanted)
                                ? action.run(later, details)
                                : with(later, orderId, action))
                    .orTimeout(MAX_WAIT.multipliedBy(MAX_READS).toMillis(), TimeUnit.MILLISECONDS))
        .thenCompose(Function.identity())
        .whenComplete((answer, failure) -> cache.forget(orderId));
  }

  /** For an action that cannot do without the details of an order that has some. */
  public static Problem unreadable() {
    return new Problem(
        503, "The order's details cannot be read from Kafka now. Nothing was changed.");
  }

  private CompletableFuture<Optional<Details>> read(
      String orderId, int partition, Details.Revision revision, int readsLeft) {
    return cache
        .get(orderId, partition, revision)
        .thenApply(Optional::of)
        .orTimeout(MAX_WAIT.toMillis(), TimeUnit.MILLISECONDS)
        .exceptionallyCompose(
            notFound ->
                readsLeft > 1
                    ? read(orderId, partition, revision, readsLeft - 1)
                    : completedFuture(Optional.empty()));
  }

  @Override
  public void close() {
    cache.close();
  }
}
