package dev.roundtrip.runtime.step;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.roundtrip.schemas.Details;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The details of the orders that a service is about to work on. They are personal, so they stay in
 * memory, and are read from their topic again if they must be.
 */
public final class OrderDetailsCache implements AutoCloseable {
  private static final int MAX_LINES = 500_000;
  private static final int LINES_PER_ADDRESS = 10;

  /** Details that an event has overtaken mostly arrive by themselves within this time. */
  private static final Duration OVERTAKEN = Duration.ofMillis(50);

  /** Where details are read again. It is called on one thread. */
  public interface Archive {
    /** Hands over that revision or a later one, if it can be had now, and maybe those of others. */
    void readFrom(
        String orderId, int partition, Details.Revision revision, Consumer<Details> cache);

    default void close() {}
  }

  private record Wanted(String orderId, int revision) {}

  private final Cache<String, Details> recent =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .expireAfterWrite(Duration.ofMinutes(10))
          .maximumWeight(MAX_LINES)
          .weigher(
              (String orderId, Details details) ->
                  details.order().lines().size() + LINES_PER_ADDRESS)
          .build();
  private final Map<Wanted, CompletableFuture<Details>> wanted = new ConcurrentHashMap<>();
  private final ExecutorService readerThread = Executors.newSingleThreadExecutor();
  private final Executor soon =
      CompletableFuture.delayedExecutor(OVERTAKEN.toMillis(), TimeUnit.MILLISECONDS, readerThread);
  private final Archive reader;

  public OrderDetailsCache(Archive reader) {
    this.reader = reader;
  }

  void keep(Details details) {
    String orderId = details.order().orderId();
    recent
        .asMap()
        .merge(orderId, details, (old, next) -> next.revision() >= old.revision() ? next : old);
    CompletableFuture<Details> waiting = wanted.remove(new Wanted(orderId, details.revision()));
    if (waiting != null) {
      waiting.complete(details);
    }
  }

  public void forget(String orderId) {
    recent.invalidate(orderId);
  }

  /**
   * That revision, or a later one. Fails if Kafka cannot be read now, or the details have been
   * erased.
   */
  public CompletableFuture<Details> get(String orderId, int partition, Details.Revision revision) {
    Details known = recent.getIfPresent(orderId);
    if (known != null && known.serves(orderId, revision)) {
      return completedFuture(known);
    }
    Wanted key = new Wanted(orderId, revision.number());
    CompletableFuture<Details> waiting =
        wanted.computeIfAbsent(key, first -> new CompletableFuture<>());
    Consumer<Details> onRead =
        details -> {
          keep(details);
          if (details.serves(orderId, revision)) {
            waiting.complete(details);
          }
        };
    soon.execute(
        () -> {
          try {
            if (!waiting.isDone()) {
              reader.readFrom(orderId, partition, revision, onRead);
            }
          } finally {
            wanted.remove(key, waiting);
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
