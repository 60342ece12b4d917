package dev.roundtrip.audit.log;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.SteadyClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Reads spans of committed records to their ends. It joins no group, so it moves no offsets. */
public final class Scanner implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration MAX_SILENCE = Duration.ofSeconds(30);

  private final Cluster cluster;
  private final KafkaConsumer<String, byte[]> consumer;
  private final Map<TopicPartition, Span> unread = new HashMap<>();
  private Instant lastMoved = SteadyClock.now();

  public Scanner(Cluster cluster) {
    this.cluster = cluster;
    this.consumer = cluster.kafka().reader();
  }

  /** Each partition in its own order, and the partitions in none. This is the faster way. */
  public void read(Collection<Span> spans, Consumer<ConsumerRecord<String, byte[]>> reader) {
    begin(spans);
    while (!unread.isEmpty()) {
      poll(reader);
    }
  }

  /**
   * Merges the partitions by their records' timestamps. Before each fetch it asks if more is
   * wanted.
   */
  public void readByTime(
      Collection<Span> spans,
      Consumer<ConsumerRecord<String, byte[]>> reader,
      BooleanSupplier wanted) {
    begin(spans);
    Map<TopicPartition, Deque<ConsumerRecord<String, byte[]>>> queues = new LinkedHashMap<>();
    spans.forEach(span -> queues.put(span.partition(), new ArrayDeque<>()));
    while (true) {
      // The earliest record is known only when every unfinished partition shows its next one.
      List<TopicPartition> hidden =
          unread.keySet().stream()
              .filter(each -> requireNonNull(queues.get(each)).isEmpty())
              .toList();
      if (!hidden.isEmpty()) {
        if (!wanted.getAsBoolean()) {
          return;
        }
        consumer.pause(unread.keySet());
        consumer.resume(hidden);
        poll(
            record ->
                requireNonNull(queues.get(new TopicPartition(record.topic(), record.partition())))
                    .add(record));
        continue;
      }
      var earliest =
          queues.values().stream()
              .filter(queue -> !queue.isEmpty())
              .min(Comparator.comparingLong(queue -> queue.getFirst().timestamp()));
      if (earliest.isEmpty()) {
        return;
      }
      reader.accept(earliest.get().removeFirst());
      lastMoved = SteadyClock.now();
    }
  }

  /** How many offsets of the spans being read are still to come. */
  public long left() {
    return unread.values().stream().mapToLong(Span::size).sum();
  }

  private void begin(Collection<Span> spans) {
    unread.clear();
    spans.stream()
        .filter(span -> span.size() > 0)
        .forEach(span -> unread.put(span.partition(), span));
    consumer.assign(unread.keySet());
    consumer.resume(unread.keySet());
    unread.forEach((partition, span) -> consumer.seek(partition, span.start()));
    lastMoved = SteadyClock.now();
  }

  private void poll(Consumer<ConsumerRecord<String, byte[]>> reader) {
    try {
      var records = consumer.poll(POLL);
      for (Span span : List.copyOf(unread.values())) {
        for (var record : records.records(span.partition())) {
          if (record.offset() < span.end()) {
            reader.accept(record);
          }
        }
        advance(span, consumer.position(span.partition()));
      }
    } catch (KafkaException e) {
      throw cluster.failure(e);
    }
    if (lastMoved.plus(MAX_SILENCE).isBefore(SteadyClock.now())) {
      throw cluster.failure(new TimeoutException());
    }
  }

  private void advance(Span span, long position) {
    if (position > span.start()) {
      lastMoved = SteadyClock.now();
    }
    if (position < span.end()) {
      unread.put(span.partition(), span.from(position));
    } else {
      unread.remove(span.partition());
      consumer.pause(List.of(span.partition()));
    }
  }

  @Override
  public void close() {
    consumer.close(org.apache.kafka.clients.consumer.CloseOptions.timeout(Duration.ZERO));
  }
}
