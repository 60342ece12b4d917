package dev.roundtrip.runtime.step;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.roundtrip.runtime.kafka.Kafka;
import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The details of the orders that a step is about to work on. They are personal, so they stay in
 * memory: a step stores only their offset, and reads them from their topic again if it must.
 */
final class DetailsShelf implements AutoCloseable {
  private static final int MAX_LINES = 500_000;
  private static final int LINES_PER_ADDRESS = 10;
  private static final Duration MAX_READ = Duration.ofSeconds(5);

  private final Kafka kafka;
  private final Cache<String, Order> recent =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .expireAfterWrite(Duration.ofMinutes(10))
          .maximumWeight(MAX_LINES)
          .weigher((String orderId, Order order) -> order.lines().size() + LINES_PER_ADDRESS)
          .build();
  private final ExecutorService readerThread = Executors.newSingleThreadExecutor();
  private @Nullable KafkaConsumer<String, byte[]> reader;

  DetailsShelf(Kafka kafka) {
    this.kafka = kafka;
  }

  void keep(Order order) {
    recent.put(order.orderId(), order);
  }

  void forget(String orderId) {
    recent.invalidate(orderId);
  }

  /** Fails if Kafka cannot be read now, or the details have been erased. */
  CompletableFuture<Order> get(String orderId, int partition, long offset) {
    Order order = recent.getIfPresent(orderId);
    return order != null
        ? completedFuture(order)
        : CompletableFuture.supplyAsync(() -> read(orderId, partition, offset), readerThread);
  }

  private Order read(String orderId, int partition, long offset) {
    Order known = recent.getIfPresent(orderId);
    if (known != null) {
      return known;
    }
    if (reader == null) {
      reader = kafka.reader();
    }
    TopicPartition details = new TopicPartition(kafka.named(Topics.ORDER_DETAILS), partition);
    reader.assign(List.of(details));
    reader.seek(details, offset);
    Order found = null;
    for (var record : reader.poll(MAX_READ)) {
      try {
        if (record.value() != null) {
          // After a restart the orders that follow are wanted next.
          Order order = kafka.format(Topics.ORDER_DETAILS).decode(record.value());
          keep(order);
          found = order.orderId().equals(orderId) ? order : found;
        }
      } catch (CorruptRecordException alreadyADeadLetter) {
        // It belongs to no order.
      }
    }
    return requireNonNull(found, "the details are not at their offset");
  }

  @Override
  public void close() {
    readerThread.execute(() -> Optional.ofNullable(reader).ifPresent(KafkaConsumer::close));
    readerThread.shutdown();
  }
}
