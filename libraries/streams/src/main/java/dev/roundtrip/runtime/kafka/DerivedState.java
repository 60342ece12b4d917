package dev.roundtrip.runtime.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.roundtrip.avro.Memo;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Formats;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.Upgrade;
import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.UnknownSchemaException;
import dev.roundtrip.topics.FinishedFormat;
import dev.roundtrip.topics.Kafka;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One stage's state as its {@link Derivation} makes it, in a scratch store. */
final class DerivedState implements AutoCloseable {
  /**
   * A value is written to disk once it has not changed during so much input. By then most orders
   * have come to rest, so each is written once, and the heap holds what twice this much has made.
   */
  private static final int BYTES_UNTIL_IDLE = 8 * 1024 * 1024;

  /** The same after the fold, when a deriver may still fill its tables and there is no input. */
  private static final int CHANGES_UNTIL_IDLE = 10_000;

  private static final int RECORDS_BETWEEN_REPORTS = 4096;
  private static final int MAX_WARNINGS = 20;

  private final Kafka kafka;
  private final String application;
  private final int partitions;
  private final Map<TopicPartition, Long> ends;
  private final LongConsumer recordsRead;
  private final ScratchStore store;
  private final List<StateTable<?>> tables = new ArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Map<TopicPartition, Long> firstUnanswered = new HashMap<>();

  /** Scratch tables are never another instance's to read, so any format will do for them. */
  private final FinishedFormat anyFormat;

  private @Nullable ConsumerRecord<?, ?> folding;
  private long bytesSinceIdle;
  private int changesSinceIdle;
  private long unreported;

  /**
   * An empty state.
   *
   * @param ends where the record ends, for each partition of the derivation's {@link #topicsOf}
   */
  DerivedState(
      Kafka kafka,
      String application,
      Map<TopicPartition, Long> ends,
      Path scratch,
      LongConsumer recordsRead) {
    this.kafka = kafka;
    this.application = application;
    this.partitions = kafka.prepareTopics();
    this.ends = ends;
    this.recordsRead = recordsRead;
    this.anyFormat = new Kafka(kafka.settings()).finishedFormat();
    anyFormat.learn(Formats.CURRENT);
    this.store = new ScratchStore(scratch);
  }

  /** What deriving reads. A topic is listed once for each pass over it. */
  static Stream<Topic<?>> topicsOf(Derivation<?> derivation) {
    return Stream.<Stream<Topic<?>>>of(
            Stream.of(Topics.MEMOS),
            derivation.folds.stream().map(Derivation.Fold::topic),
            derivation.resumed.stream().map(Derivation.Resumed::topic))
        .flatMap(topics -> topics);
  }

  <D extends Deriver> void derive(Derivation<D> derivation) {
    readMemos();
    List<D> derivers =
        derivation.derivers.apply(
            IntStream.range(0, partitions).<DerivedPartition>mapToObj(Partition::new).toList());
    Map<String, Consumer<ConsumerRecord<String, byte[]>>> handlers = new LinkedHashMap<>();
    derivation.folds.forEach(
        fold ->
            handlers.merge(kafka.named(fold.topic()), folding(fold, derivers), Consumer::andThen));
    read(handlers);
    folding = null;
    derivers.stream().distinct().forEach(Deriver::folded);
    tables.forEach(StateTable::writeChanges);

    handlers.clear();
    derivation.resumed.forEach(
        input -> handlers.put(kafka.named(input.topic()), asking(input, derivers)));
    read(handlers);
  }

  private void readMemos() {
    String prefix = Memos.prefixOf(application);
    TableStore memos = store.part("memos");
    read(
        Map.of(
            kafka.named(Topics.MEMOS),
            record -> {
              if (record.key() != null && record.key().startsWith(prefix)) {
                Memo memo = decode(Topics.MEMOS, record);
                memos.put(
                    record.key().substring(prefix.length()),
                    memo == null ? null : memo.getValue().getBytes(UTF_8));
              }
            }));
  }

  private <D, V> Consumer<ConsumerRecord<String, byte[]>> folding(
      Derivation.Fold<D, V> fold, List<D> derivers) {
    return record -> {
      V value = decode(fold.topic(), record);
      if (value != null) {
        folding = record;
        fold.handler().accept(derivers.get(record.partition()), value);
        bytesSinceIdle += record.serializedValueSize();
      }
      if (bytesSinceIdle > BYTES_UNTIL_IDLE) {
        bytesSinceIdle = 0;
        tables.forEach(StateTable::writeIdleChanges);
      }
    };
  }

  private <D extends Deriver, V> Consumer<ConsumerRecord<String, byte[]>> asking(
      Derivation.Resumed<D, V> input, List<D> derivers) {
    boolean[] found = new boolean[partitions];
    return record -> {
      D deriver = derivers.get(record.partition());
      if (!found[record.partition()]
          && (record.key() == null || deriver.mayOweAnswer(record.key()))) {
        V value = decode(input.topic(), record);
        if (value != null && input.unanswered().test(deriver, value)) {
          found[record.partition()] = true;
          firstUnanswered.put(
              new TopicPartition(record.topic(), record.partition()), record.offset());
        }
      }
    };
  }

  private void read(Map<String, Consumer<ConsumerRecord<String, byte[]>>> handlers) {
    List<TopicPartition> all = new ArrayList<>();
    for (String topic : handlers.keySet()) {
      IntStream.range(0, partitions).forEach(each -> all.add(new TopicPartition(topic, each)));
    }
    // Progress is counted in offsets, of which a transaction's markers take some.
    Map<String, long[]> next = new HashMap<>();
    handlers.keySet().forEach(topic -> next.put(topic, new long[partitions]));
    MergedTopics.read(
        kafka,
        all,
        ends,
        record -> {
          requireNonNull(handlers.get(record.topic())).accept(record);
          long[] offsets = requireNonNull(next.get(record.topic()));
          unreported += record.offset() + 1 - offsets[record.partition()];
          offsets[record.partition()] = record.offset() + 1;
          if (unreported >= RECORDS_BETWEEN_REPORTS) {
            report();
          }
        });
    for (TopicPartition each : all) {
      unreported +=
          requireNonNull(ends.get(each)) - requireNonNull(next.get(each.topic()))[each.partition()];
    }
    report();
  }

  private void changed() {
    if (folding == null && ++changesSinceIdle > CHANGES_UNTIL_IDLE) {
      changesSinceIdle = 0;
      tables.forEach(StateTable::writeIdleChanges);
    }
  }

  private void report() {
    recordsRead.accept(unreported);
    unreported = 0;
  }

  private <V> @Nullable V decode(Topic<V> topic, ConsumerRecord<String, byte[]> record) {
    try {
      return record.value() == null ? null : kafka.format(topic).decode(record.value());
    } catch (CorruptRecordException e) {
      warn(
          "%s has corrupt records, which were passed over. See roundtrip topics dead-letters."
              .formatted(record.topic()));
      return null;
    } catch (UnknownSchemaException e) {
      throw new BadInputException(
          "%s-%d cannot be read at offset %d: %s. The state of %s was not written."
              .formatted(
                  record.topic(),
                  record.partition(),
                  record.offset(),
                  e.getMessage(),
                  application));
    }
  }

  private void warn(String sentence) {
    warnings.add(warnings.size() < MAX_WARNINGS ? sentence : "There are more such warnings.");
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Where a worker with this state goes on reading one of its inputs. */
  long resumeAt(TopicPartition input) {
    return requireNonNull(firstUnanswered.getOrDefault(input, ends.get(input)));
  }

  /** What the partition's changelog is to hold. */
  TableStore of(int partition) {
    return store.part("state" + partition);
  }

  /** Room for a copy of what it holds now. */
  TableStore besides(int partition) {
    return store.part("live" + partition);
  }

  @Override
  public void close() {
    store.close();
  }

  private final class Partition implements DerivedPartition {
    private final int number;

    Partition(int number) {
      this.number = number;
    }

    @Override
    public int number() {
      return number;
    }

    @Override
    public Instant now() {
      return Instant.ofEpochMilli(
          folding == null ? SteadyClock.SYSTEM.millis() : folding.timestamp());
    }

    @Override
    public long offset() {
      return requireNonNull(folding).offset();
    }

    @Override
    public Upgrade upgrade() {
      return new Upgrade(kafka.finishedFormat());
    }

    @Override
    public boolean owns(String key) {
      return Kafka.partitionOf(key, partitions) == number;
    }

    @Override
    public <V> StateTable<V> table(StoredType<V> type) {
      return tableIn(of(number), type, kafka.finishedFormat());
    }

    @Override
    public <V> StateTable<V> scratch(String name, Class<V> type) {
      return tableIn(store.part("scratch" + number), StoredType.of(name, type), anyFormat);
    }

    @Override
    public <V> StateTable<V> memos(StoredType<V> type) {
      return tableIn(store.part("memos"), type, anyFormat);
    }

    private <V> StateTable<V> tableIn(TableStore part, StoredType<V> type, FinishedFormat format) {
      StateTable<V> table =
          new StateTable<>(part, type, format, newer -> {}, DerivedState.this::changed);
      table.shareBudgetAmong(partitions);
      tables.add(table);
      return table;
    }

    @Override
    public void warn(String sentence) {
      DerivedState.this.warn(sentence);
    }
  }
}
