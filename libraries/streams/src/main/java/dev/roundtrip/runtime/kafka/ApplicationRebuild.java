package dev.roundtrip.runtime.kafka;

import static dev.roundtrip.topics.AdminCalls.join;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.topics.AdminCalls;
import dev.roundtrip.topics.Kafka;
import dev.roundtrip.topics.TopicPlan;
import dev.roundtrip.topics.TopicSetup;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.jspecify.annotations.Nullable;

/** One application's part in a {@link Rebuild}. Exactly one of its stages keeps state. */
final class ApplicationRebuild {
  private static final Map<String, Object> BULK =
      Map.of("compression.type", "lz4", "batch.size", 256 * 1024, "linger.ms", 50);

  private final Kafka kafka;
  private final TopicSetup setup;
  private final Application application;
  private final String group;
  private final int partitions;
  private final Stage<?> stage;
  private final TopicPlan changelog;
  private final Derivation<?> derivation;

  ApplicationRebuild(Kafka kafka, Application application) {
    this.kafka = kafka;
    this.setup = new TopicSetup(kafka);
    this.application = application;
    this.group = kafka.named(application.name());
    this.partitions = kafka.prepareTopics();
    List<Stage<?>> keeping =
        application.stages().stream()
            .filter(each -> each.changelog(group, partitions).isPresent())
            .toList();
    if (keeping.size() != 1 || keeping.get(0).derivation == null) {
      throw new IllegalStateException(group + " needs one stage with state, and its derivation");
    }
    this.stage = keeping.get(0);
    this.changelog = stage.changelog(group, partitions).orElseThrow();
    this.derivation = requireNonNull(stage.derivation);
  }

  boolean lostItsState() {
    return setup.onceKafkaIsUp(
        admin -> Changelog.wasDeleted(admin, group, stage, changelog.name()));
  }

  boolean hasChangelog() {
    return setup.onceKafkaIsUp(
        admin -> join(admin.listTopics().names()).contains(changelog.name()));
  }

  void requireStopped() {
    int members = setup.onceKafkaIsUp(this::members);
    if (members > 0) {
      throw new BadInputException(
          "%s is running: its consumer group has %d members. Its state was not changed. Stop every instance of it, and run this again. An instance that was killed counts as a member for a few seconds."
              .formatted(group, members));
    }
  }

  private int members(Admin admin) {
    try {
      ConsumerGroupDescription described =
          join(admin.describeConsumerGroups(List.of(group)).all()).get(group);
      return requireNonNull(described).members().size();
    } catch (GroupIdNotFoundException neverRan) {
      return 0;
    }
  }

  /** How many offsets deriving the state passes. */
  long size() {
    Map<TopicPartition, Long> ends = ends();
    return partitionsOf(DerivedState.topicsOf(derivation).map(kafka::named)).stream()
        .mapToLong(partition -> requireNonNull(ends.get(partition)))
        .sum();
  }

  Rebuild.Rebuilt run(Path scratch, LongConsumer recordsRead) {
    Map<TopicPartition, OffsetAndMetadata> committed = committedOffsets();
    try (DerivedState state =
        new DerivedState(kafka, application.name(), ends(), scratch, recordsRead)) {
      state.derive(derivation);
      requireStopped();
      if (!committedOffsets().equals(committed)) {
        throw new BadInputException(
            "%s has run while its state was being derived. Its state was not changed. Keep it stopped, and run this again."
                .formatted(group));
      }
      Changelog empty = Changelog.replace(group, stage, changelog);
      long entries = write(state);
      Map<TopicPartition, OffsetAndMetadata> offsets =
          partitionsOf(inputs()).stream()
              .collect(
                  toMap(input -> input, input -> new OffsetAndMetadata(state.resumeAt(input))));
      setup.onceKafkaIsUp(
          admin -> {
            join(admin.alterConsumerGroupOffsets(group, offsets).all());
            // Last, because it lets the application start.
            empty.recordId(admin);
            return empty;
          });
      return new Rebuild.Rebuilt(application.name(), entries, state.warnings());
    }
  }

  private long write(DerivedState state) {
    AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    long written = 0;
    try (var writer = kafka.writer(BULK)) {
      for (int partition = 0; partition < partitions; partition++) {
        try (var entries = state.of(partition).range("", ScratchStore.LAST_KEY)) {
          for (; entries.hasNext() && failure.get() == null; written++) {
            var entry = entries.next();
            var unused =
                writer.send(
                    new ProducerRecord<>(changelog.name(), partition, entry.key, entry.value),
                    (where, error) -> failure.compareAndSet(null, error));
          }
        }
      }
    }
    Exception error = failure.get();
    if (error != null) {
      throw new BadInputException(
          "%s could not be written: %s. %s does not start until this has been run again."
              .formatted(changelog.name(), error.getMessage(), group));
    }
    return written;
  }

  List<Rebuild.Difference> compare(Path scratch, LongConsumer recordsRead) {
    List<TopicPartition> stored = partitionsOf(Stream.of(changelog.name()));
    Map<TopicPartition, Long> storedEnds = endsOf(stored);
    try (DerivedState state =
        new DerivedState(kafka, application.name(), ends(), scratch, recordsRead)) {
      state.derive(derivation);
      StateComparison comparison = new StateComparison(derivation);
      for (TopicPartition each : stored) {
        TableStore live = state.besides(each.partition());
        MergedTopics.read(
            kafka, List.of(each), storedEnds, record -> live.put(record.key(), record.value()));
        comparison.compare(live, state.of(each.partition()));
      }
      return comparison.differences(application.name());
    }
  }

  private Map<TopicPartition, OffsetAndMetadata> committedOffsets() {
    return setup.onceKafkaIsUp(admin -> Changelog.offsetsOf(admin, group));
  }

  private Stream<String> inputs() {
    return application.stages().stream().flatMap(each -> each.inputs.keySet().stream());
  }

  private Map<TopicPartition, Long> ends() {
    return endsOf(
        partitionsOf(
            Stream.concat(DerivedState.topicsOf(derivation).map(kafka::named), inputs())
                .distinct()));
  }

  /** With open transactions, since one of them may hide records that have been committed. */
  private Map<TopicPartition, Long> endsOf(List<TopicPartition> all) {
    return setup.onceKafkaIsUp(admin -> AdminCalls.ends(admin, all, READ_UNCOMMITTED));
  }

  private List<TopicPartition> partitionsOf(Stream<String> topics) {
    List<TopicPartition> all = new ArrayList<>();
    topics.forEach(
        topic ->
            IntStream.range(0, partitions)
                .forEach(each -> all.add(new TopicPartition(topic, each))));
    return all;
  }
}
