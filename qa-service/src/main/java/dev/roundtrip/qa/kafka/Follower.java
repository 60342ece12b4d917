package dev.roundtrip.qa.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.avro.QuestionCounts;
import dev.roundtrip.avro.StockEvent;
import dev.roundtrip.qa.answers.Prompt;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.costs.Spending;
import dev.roundtrip.qa.costs.Tariff;
import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.UnknownSchemaException;
import dev.roundtrip.topics.Kafka;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads what every instance needs all of: the catalog, the stock and the day's spending. It keeps
 * them in memory, so that no answer waits for Kafka.
 */
public final class Follower implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Follower.class);
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);

  private final Kafka kafka;
  private final Catalog catalog;
  private final Spending spending;
  private final Consumer<Predicate<Prompt>> forget;
  private final KafkaConsumer<String, byte[]> reader;
  private final Thread thread = new Thread(this::follow, "qa-follower");
  private final Map<String, Long> lastSequences = new HashMap<>();
  private final NavigableMap<Long, CompletableFuture<Void>> awaited = new TreeMap<>();
  private volatile long version;
  private volatile boolean caughtUp;

  /**
   * Prepares to follow.
   *
   * @param ownWriter whose spending is counted already
   */
  public Follower(
      Kafka kafka,
      Catalog catalog,
      Spending spending,
      String ownWriter,
      Consumer<Predicate<Prompt>> forget) {
    this.kafka = kafka;
    this.catalog = catalog;
    this.spending = spending;
    this.forget = forget;
    this.reader = kafka.reader();
    lastSequences.put(ownWriter, Long.MAX_VALUE);
  }

  public void start() {
    thread.start();
  }

  /** Whether all that was written before the start has been read. */
  public boolean caughtUp() {
    return caughtUp;
  }

  /** How far the catalog has been read; 0 if nothing was ever written to it. */
  public long version() {
    return version;
  }

  /** Completes once the catalog has been read that far, and fails if that takes too long. */
  public synchronized CompletableFuture<Void> reached(long wanted, Duration patience) {
    if (version >= wanted) {
      return completedFuture(null);
    }
    awaited.values().removeIf(CompletableFuture::isDone);
    return awaited.computeIfAbsent(
        wanted,
        later ->
            new CompletableFuture<Void>().orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS));
  }

  private void follow() {
    try (reader) {
      Map<TopicPartition, Long> ends = null;
      while (true) {
        try {
          ends = ends == null ? assign() : ends;
          reader.poll(POLL).forEach(this::applyOrSkip);
          if (!caughtUp) {
            caughtUp =
                ends.entrySet().stream()
                    .allMatch(end -> reader.position(end.getKey()) >= end.getValue());
          }
        } catch (WakeupException closing) {
          return;
        } catch (KafkaException e) {
          LOG.warn("qa cannot read from Kafka: {}", e.getMessage());
          LockSupport.parkNanos(AFTER_FAILURE.toNanos());
        }
      }
    }
  }

  /** Returns where each partition ends now. */
  private Map<TopicPartition, Long> assign() {
    int partitions = kafka.prepareTopics();
    TopicPartition costs =
        new TopicPartition(kafka.named(Topics.QA_COSTS), Kafka.partitionOf(Ledger.KEY, partitions));
    List<TopicPartition> all = new ArrayList<>();
    all.add(costs);
    all.add(new TopicPartition(kafka.named(Topics.QA_CATALOG), CatalogTopic.PARTITION));
    for (int partition = 0; partition < partitions; partition++) {
      all.add(new TopicPartition(kafka.named(Topics.STOCK), partition));
    }
    reader.assign(all);
    Map<TopicPartition, Long> ends = reader.endOffsets(all);
    long since = Instant.now().minus(Spending.MEMORY).toEpochMilli();
    OffsetAndTimestamp recent = reader.offsetsForTimes(Map.of(costs, since)).get(costs);
    reader.seek(costs, recent == null ? requireNonNull(ends.get(costs)) : recent.offset());
    return ends;
  }

  /** Waits for a schema that cannot be had now; only corrupt bytes are skipped. */
  private void applyOrSkip(ConsumerRecord<String, byte[]> record) {
    while (true) {
      try {
        apply(record);
        return;
      } catch (UnknownSchemaException e) {
        LOG.warn("qa is waiting: {}", e.getMessage());
        reader.pause(reader.assignment());
        reader.poll(AFTER_FAILURE);
        reader.resume(reader.assignment());
      } catch (CorruptRecordException | IllegalArgumentException | DateTimeException e) {
        LOG.warn(
            "qa skipped the record at {}-{}@{}: {}",
            record.topic(),
            record.partition(),
            record.offset(),
            e.getMessage());
        return;
      }
    }
  }

  private void apply(ConsumerRecord<String, byte[]> record) {
    byte[] value = requireNonNullElse(record.value(), new byte[0]);
    if (record.topic().equals(kafka.named(Topics.STOCK))) {
      StockEvent stock = kafka.format(Topics.STOCK).decode(value);
      catalog.setStock(
          stock.getSku(), stock.getWarehouse(), !stock.getTracked() || stock.getAvailable() > 0);
    } else if (record.topic().equals(kafka.named(Topics.QA_COSTS))) {
      spend(kafka.format(Topics.QA_COSTS).decode(value));
    } else {
      if (record.value() == null) {
        CatalogTopic.remove(requireNonNullElse(record.key(), ""), catalog);
      } else {
        CatalogTopic.apply(kafka.format(Topics.QA_CATALOG).decode(value), catalog, forget);
      }
      advance(record.offset() + 1);
    }
  }

  private void spend(QuestionCounts batch) {
    if (batch.getSequence() > lastSequences.getOrDefault(batch.getWriter(), 0L)) {
      lastSequences.put(batch.getWriter(), batch.getSequence());
      Tariff tariff = Records.tariff(batch);
      batch.getCounts().stream()
          .filter(count -> count.getCalls() > 0)
          .forEach(count -> spending.add(count.getTime(), tariff, Records.tally(count)));
    }
  }

  private synchronized void advance(long reached) {
    version = reached;
    while (!awaited.isEmpty() && awaited.firstKey() <= reached) {
      awaited.pollFirstEntry().getValue().complete(null);
    }
  }

  @Override
  public void close() {
    reader.wakeup();
    Threads.await(thread, Duration.ofSeconds(5));
  }
}
