package dev.roundtrip.runtime.step;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.roundtrip.schemas.Order;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The details of the orders that a step is about to work on. They are personal, so they stay in
 * memory, and are read from their topic again if they must be.
 */
final class OrderDetailsCache implements AutoCloseable {
  private static final int MAX_LINES = 500_000;
  private static final int LINES_PER_ADDRESS = 10;

  /** Details that an event has overtaken mostly arrive by themselves within this time. */
  private static final Duration OVERTAKEN = Duration.ofMillis(50);

  /** Where details are read again. It is called on one thread. */
  interface Archive {
    /** Hands over the order's details, if they can be had now, and maybe those of others. */
    void readFrom(String orderId, int partition, Instant placedAt, Consumer<Order> cache);

    default void close() {}
  }

  private final Cache<String, Order> recent =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .expireAfterWrite(Duration.ofMinutes(10))
          .maximumWeight(MAX_LINES)
          .weigher((String orderId, Order order) -> order.lines().size() + LINES_PER_ADDRESS)
          .build();
  private final Map<String, CompletableFuture<Order>> wanted = new ConcurrentHashMap<>();
  private final ExecutorService readerThread = Executors.newSingleThreadExecutor();
  private final Executor soon =
      CompletableFuture.delayedExecutor(OVERTAKEN.toMillis(), TimeUnit.MILLISECONDS, readerThread);
  private final Archive reader;

  OrderDetailsCache(Archive reader) {
    this.reader = reader;
  }

  void keep(Order order) {
    recent.put(order.orderId(), order);
    CompletableFuture<Order> waiting = wanted.remove(order.orderId());
    if (waiting != null) {
      waiting.complete(order);
    }
  }

  void forget(String orderId) {
    recent.invalidate(orderId);
  }

  /** Fails if Kafka cannot be read now, or the details have been erased. */
  CompletableFuture<Order> get(String orderId, int partition, Instant placedAt) {
    Order order = recent.getIfPresent(orderId);
    if (order != null) {
      return completedFuture(order);
    }
    CompletableFuture<Order> waiting =
        wanted.computeIfAbsent(orderId, first -> new CompletableFuture<>());
    soon.execute(
        () -> {
          try {
            if (!waiting.isDone()) {
              reader.readFrom(orderId, partition, placedAt, this::keep);
            }
          } finally {
            wanted.remove(orderId, waiting);
            waiting.cancel(false);
          }
        });
    return waiting;
  }

  @Override
  public void close() {
    readerThread.execute(reader::close);
    readerThread.shutdown();
  }
}
