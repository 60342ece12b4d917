package dev.roundtrip.runtime.kafka;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.schemas.Retention;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.WireFormat;
import dev.roundtrip.topics.Kafka;
import dev.roundtrip.topics.TopicPlan;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/**
 * One sub-topology: the topics that it reads and writes, and a {@link Worker} for each partition.
 * Declaring it is the one place that lists what a service reacts to.
 */
public final class Stage<W extends Worker> {
  /** Past this many unanswered requests on one partition, more are refused. */
  private static final int MAX_UNREAD = 20_000;

  private static final List<String> OPEN_TO_ALL = List.of(Topics.DEAD_LETTERS, Topics.MEMOS.name());

  /** One topic, and what a worker does with each of its values. */
  record Input<W, V>(Topic<V> topic, WireFormat<V> format, BiConsumer<W, V> handler) {}

  /** A worker and its partition, while this instance owns them. */
  record Live<W>(PartitionContext partition, W worker) {}

  final Kafka kafka;
  final String name;
  final Function<PartitionContext, W> newWorker;
  final Map<String, Input<W, ?>> inputs = new LinkedHashMap<>();
  final Map<Integer, Live<W>> live = new ConcurrentHashMap<>();
  final LongAdder deadLetters = new LongAdder();
  volatile @Nullable String stalledBy;
  volatile boolean stopping;

  /** Null on a test driver, which has no changelog that a store could be checked against. */
  @Nullable ProvenStores stores;

  @Nullable Derivation<?> derivation;

  private final Set<String> outputs = new LinkedHashSet<>(OPEN_TO_ALL);
  private @Nullable Retention changelog;

  public Stage(Kafka kafka, String name, Function<PartitionContext, W> newWorker) {
    this.kafka = kafka;
    this.name = name;
    this.newWorker = newWorker;
  }

  /** The first topic read decides which instance owns a key. */
  public <V> Stage<W> reads(Topic<V> topic, BiConsumer<W, V> handler) {
    inputs.put(kafka.named(topic), new Input<>(topic, kafka.format(topic), handler));
    return this;
  }

  public Stage<W> writes(Topic<?> topic) {
    outputs.add(topic.name());
    return this;
  }

  /** Gives each partition a store, for {@link PartitionContext#table}. */
  public Stage<W> keepsState() {
    changelog = Retention.LATEST;
    return this;
  }

  /** The same, for state that may be personal: what is deleted leaves Kafka's disks within days. */
  public Stage<W> keepsErasableState() {
    changelog = Retention.ERASABLE;
    return this;
  }

  /** Says how a {@link Rebuild} gets its state back. */
  public Stage<W> derivedBy(Derivation<?> how) {
    derivation = how;
    return this;
  }

  /** The topic behind this stage's store, by the name that Streams gives it. */
  Optional<TopicPlan> changelog(String application, int partitions) {
    return Optional.ofNullable(changelog)
        .map(kept -> new TopicPlan(application + "-" + name + "-changelog", kept, partitions));
  }

  /** The topics that it writes, without the prefix, and apart from those that all write. */
  List<String> outputs() {
    return outputs.stream().filter(topic -> !OPEN_TO_ALL.contains(topic)).toList();
  }

  public static Topology topologyOf(List<? extends Stage<?>> stages) {
    Topology topology = new Topology();
    for (Stage<?> stage : stages) {
      stage.addTo(topology);
    }
    return topology;
  }

  private void addTo(Topology topology) {
    String source = name + "-in";
    topology.addSource(
        AutoOffsetReset.earliest(),
        source,
        (record, previous) -> Math.max(0, record.timestamp()),
        Serdes.String().deserializer(),
        Serdes.ByteArray().deserializer(),
        inputs.keySet().toArray(String[]::new));
    topology.addProcessor(name, () -> new StageProcessor<>(this), source);
    for (String output : outputs) {
      topology.addSink(
          sinkName(name, output),
          kafka.named(output),
          Serdes.String().serializer(),
          Serdes.ByteArray().serializer(),
          name);
    }
    if (changelog != null) {
      topology.addStateStore(BeforeCommit.builder(name, stores), name);
      topology.addStateStore(
          Stores.keyValueStoreBuilder(
              stores == null ? Stores.persistentKeyValueStore(name) : stores,
              Serdes.String(),
              Serdes.ByteArray()),
          name);
    }
  }

  static String sinkName(String stage, String topic) {
    return stage + "-to-" + topic;
  }

  boolean owns(int partition) {
    return live.containsKey(partition);
  }

  /**
   * From any thread: puts a question or a command to a partition's worker. The answer, or the
   * {@link Problem} that it throws, is held back until all that it could have seen is committed.
   * Fails with {@link PartitionMovedException} if this instance does not own the partition.
   */
  public <T> CompletableFuture<T> ask(int partitionNumber, Function<W, T> question) {
    Live<W> owner = live.get(partitionNumber);
    if (owner == null) {
      return failedFuture(new PartitionMovedException());
    }
    PartitionContext partition = owner.partition();
    if (partition.unread() > MAX_UNREAD) {
      return failedFuture(
          new Problem(
              429, "Too many requests are waiting. Nothing was done; send this one again."));
    }
    CompletableFuture<T> answer = new CompletableFuture<>();
    Runnable lost = () -> answer.completeExceptionally(new PartitionMovedException());
    partition.post(
        () -> {
          try {
            // The caller has been told that it timed out, and may have gone another way.
            if (!answer.isDone()) {
              partition.answer(answer, question.apply(owner.worker()));
            }
          } catch (Problem refusal) {
            partition.afterCommit(() -> answer.completeExceptionally(refusal), lost);
          } catch (RuntimeException bug) {
            answer.completeExceptionally(bug);
            throw bug;
          }
        },
        lost);
    return answer;
  }

  /** The workers of the partitions that this instance owns, each asked the same. */
  public <T> List<CompletableFuture<T>> askLocal(Function<W, T> question) {
    return live.keySet().stream().map(partition -> ask(partition, question)).toList();
  }
}
