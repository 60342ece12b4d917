package dev.roundtrip.qa.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.avro.QuestionCounts;
import dev.roundtrip.avro.StockEvent;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.costs.AskedAbout;
import dev.roundtrip.qa.costs.Spending;
import dev.roundtrip.qa.costs.Tariff;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.UnknownSchemaException;
import dev.roundtrip.topics.FoundRecord;
import dev.roundtrip.topics.Kafka;
import dev.roundtrip.topics.RecordReader;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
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
  private final Consumer<Predicate<AskedAbout>> forget;
  private final KafkaConsumer<String, byte[]> reader;
  private final Producer<String, byte[]> producer;
  private final RecordReader records;
  private final Claims claims = new Claims();
  private final LongAdder deadLetters = new LongAdder();
  private final Thread thread = new Thread(this::follow, "qa-follower");
  private final Map<String, Long> lastSequences = new HashMap<>();
  private final NavigableMap<Long, CompletableFuture<Void>> awaited = new TreeMap<>();
  private volatile long version;
  private volatile boolean caughtUp;
  private volatile boolean closing;
  private volatile @Nullable String waitingFor;

  /**
   * Prepares to follow.
   *
   * @param ownWriter whose spending is counted already
   */
  public Follower(
      Kafka kafka,
      Producer<String, byte[]> producer,
      Catalog catalog,
      Spending spending,
      String ownWriter,
      Consumer<Predicate<AskedAbout>> forget) {
    this.kafka = kafka;
    this.catalog = catalog;
    this.spending = spending;
    this.forget = forget;
    this.reader = kafka.reader();
    this.producer = producer;
    this.records =
        new RecordReader(
            kafka, kafka.named("qa"), this::send, why -> waitingFor = why, () -> closing);
    lastSequences.put(ownWriter, Long.MAX_VALUE);
  }

  public void start() {
    thread.start();
  }

  /** Whether all that was written before the start has been read. */
  public boolean caughtUp() {
    return caughtUp;
  }

  /** Why it cannot go past a record, if it cannot. */
  public Optional<String> waitingFor() {
    return Optional.ofNullable(waitingFor);
  }

  Claims claims() {
    return claims;
  }

  public long deadLetters() {
    return deadLetters.sum();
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
          reader.poll(POLL).forEach(this::apply);
          if (!caughtUp) {
            caughtUp =
                ends.entrySet().stream()
                    .allMatch(end -> reader.position(end.getKey()) >= end.getValue());
          }
        } catch (WakeupException | UnknownSchemaException stopped) {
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
        new TopicPartition(
            kafka.named(Topics.QA_COSTS), Kafka.partitionOf(CostLedger.KEY, partitions));
    List<TopicPartition> all = new ArrayList<>();
    all.add(costs);
    all.add(new TopicPartition(kafka.named(Topics.QA_CATALOG), CatalogTopic.PARTITION));
    for (int partition = 0; partition < partitions; partition++) {
      all.add(new TopicPartition(kafka.named(Topics.STOCK), partition));
    }
    reader.assign(all);
    Map<TopicPartition, Long> ends = reader.endOffsets(all);
    long since = SteadyClock.now().minus(Spending.MEMORY).toEpochMilli();
    OffsetAndTimestamp recent = reader.offsetsForTimes(Map.of(costs, since)).get(costs);
    reader.seek(costs, recent == null ? requireNonNull(ends.get(costs)) : recent.offset());
    return ends;
  }

  private void apply(ConsumerRecord<String, byte[]> record) {
    if (record.topic().equals(kafka.named(Topics.STOCK))) {
      read(Topics.STOCK, record, this::setStock);
    } else if (record.topic().equals(kafka.named(Topics.QA_COSTS))) {
      read(Topics.QA_COSTS, record, this::spend);
    } else if (record.value() == null) {
      String key = requireNonNullElse(record.key(), "");
      CatalogTopic.remove(key, catalog);
      claims.hear(key, record.timestamp());
      advance(record.offset() + 1);
    } else {
      read(
          Topics.QA_CATALOG,
          record,
          change -> {
            CatalogTopic.apply(change, catalog, forget);
            advance(record.offset() + 1);
          });
    }
  }

  private <V> void read(Topic<V> topic, ConsumerRecord<String, byte[]> record, Consumer<V> use) {
    FoundRecord found =
        new FoundRecord(
            record.topic(),
            topic.retention(),
            record.partition(),
            record.offset(),
            record.key(),
            record.value());
    try {
      records.read(kafka.format(topic), found).ifPresent(use);
    } catch (IllegalArgumentException | DateTimeException e) {
      records.reject(found, "it holds an impossible value (" + e.getClass().getSimpleName() + ")");
    }
  }

  /** A letter that is lost is sent again at the next start, which reads the record again. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback has the result.
  private void send(ProducerRecord<String, byte[]> deadLetter) {
    deadLetters.increment();
    Callback warn =
        (sent, failure) -> {
          if (failure != null) {
            LOG.warn("qa could not send a dead letter: {}", failure.getMessage());
          }
        };
    try {
      producer.send(deadLetter, warn);
    } catch (KafkaException e) {
      // Thrown on, it would cost the rest of the records that came with this one.
      warn.onCompletion(null, e);
    }
  }

  private void setStock(StockEvent stock) {
    catalog.setStock(
        stock.getSku(), stock.getWarehouse(), !stock.getTracked() || stock.getAvailable() > 0);
  }

  private void spend(QuestionCounts batch) {
    if (batch.getSequence() > lastSequences.getOrDefault(batch.getWriter(), 0L)) {
      lastSequences.put(batch.getWriter(), batch.getSequence());
      Tariff tariff = Records.tariff(batch);
      batch.getCounts().stream()
          .filter(count -> Records.tally(count).aboutCalls())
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
    closing = true;
    reader.wakeup();
    Threads.await(thread, Duration.ofSeconds(5));
  }
}
