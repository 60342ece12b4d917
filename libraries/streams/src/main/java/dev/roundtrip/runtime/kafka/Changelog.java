package dev.roundtrip.runtime.kafka;

import static dev.roundtrip.topics.AdminCalls.ends;
import static dev.roundtrip.topics.AdminCalls.join;
import static dev.roundtrip.topics.AdminCalls.partitionsOf;
import static java.util.Objects.requireNonNull;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import dev.roundtrip.topics.TopicPlan;
import dev.roundtrip.topics.TopicSetup;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * The topic that holds a stage's state, known by its id. Streams makes a deleted changelog again,
 * empty, and carries on as if there had been no orders.
 *
 * <p>The id has to outlive the topic, so it is kept as the metadata of an offset, in a consumer
 * group that has the changelog's name and reads nothing.
 *
 * @param refusal what to tell the operator once the topic is gone
 */
record Changelog(Kafka kafka, String name, Uuid id, String refusal) {
  /** Recorded in place of an id while a rebuild writes. It matches no topic, so nothing starts. */
  private static final String BEING_REBUILT = "being rebuilt";

  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(50);

  /**
   * Waits for Kafka, and makes the topic for a service that has never run.
   *
   * @throws BadInputException if the service has had another changelog than this
   */
  static Changelog prepare(String group, Stage<?> stage, TopicPlan plan) {
    Kafka kafka = stage.kafka;
    String refusal = refusal(group, plan.name());
    TopicSetup setup = new TopicSetup(kafka);
    if (setup.onceKafkaIsUp(admin -> wasDeleted(admin, group, stage, plan.name()))) {
      throw new BadInputException(refusal);
    }
    setup.prepareOwn(List.of(plan));
    return setup.onceKafkaIsUp(
        admin -> {
          Uuid id = describe(admin, plan.name()).topicId();
          Changelog changelog = new Changelog(kafka, plan.name(), id, refusal);
          changelog.recordId(admin);
          return changelog;
        });
  }

  /** Leaves an empty topic, on which the service refuses to start until its id is recorded. */
  static Changelog replace(String group, Stage<?> stage, TopicPlan plan) {
    TopicSetup setup = new TopicSetup(stage.kafka);
    String name = plan.name();
    setup.onceKafkaIsUp(
        admin -> {
          record(admin, stage.kafka, name, BEING_REBUILT);
          if (exists(admin, name) && !isEmpty(admin, name)) {
            join(admin.deleteTopics(List.of(name)).all());
            while (exists(admin, name)) {
              LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
            }
          }
          return name;
        });
    setup.prepareOwn(List.of(plan));
    Uuid id = setup.onceKafkaIsUp(admin -> describe(admin, name).topicId());
    return new Changelog(stage.kafka, name, id, refusal(group, name));
  }

  /** Kafka drops such an offset after {@code offsets.retention.minutes}, so it must be renewed. */
  void recordId(Admin admin) {
    record(admin, kafka, name, id.toString());
  }

  private static void record(Admin admin, Kafka kafka, String name, String id) {
    TopicPartition anchor = anchor(kafka);
    // At the end of its topic, the group shows no lag to a shop's monitoring.
    long end = requireNonNull(ends(admin, List.of(anchor), READ_UNCOMMITTED).get(anchor));
    join(
        admin
            .alterConsumerGroupOffsets(name, Map.of(anchor, new OffsetAndMetadata(end, id)))
            .all());
  }

  /**
   * Throws unless the topic of this name is still this one.
   *
   * @throws TimeoutException if Kafka cannot say now, which has Streams try again
   */
  void requireSame() {
    try (Admin admin = KafkaWatch.impatientAdmin(kafka)) {
      if (!describe(admin, name).topicId().equals(id)) {
        throw new BadInputException(refusal);
      }
    } catch (RetriableException e) {
      throw new TimeoutException(name + " cannot be found now", e);
    }
  }

  /** History is read first: an instance that starts meanwhile makes the topic before any. */
  static boolean wasDeleted(Admin admin, String group, Stage<?> stage, String name) {
    Optional<String> recordedId =
        Optional.ofNullable(offsetsOf(admin, name).get(anchor(stage.kafka)))
            .map(OffsetAndMetadata::metadata);
    boolean hasRun = !offsetsOf(admin, group).isEmpty();
    // What it has published outlives its groups.
    boolean heldState =
        recordedId.isEmpty()
            && (stage.outputs().isEmpty()
                ? hasRun
                : ownOutputs(stage).stream()
                    .anyMatch(topic -> exists(admin, topic) && !isEmpty(admin, topic)));
    if (!exists(admin, name)) {
      return recordedId.isPresent() || hasRun || heldState;
    }
    if (recordedId.isPresent()) {
      return !recordedId.get().equals(describe(admin, name).topicId().toString());
    }
    // Format 1 recorded no id. A stage stores what it publishes, or else what it reads.
    return heldState && isEmpty(admin, name);
  }

  /** Topics that several steps write to say nothing about any one of them. */
  private static List<String> ownOutputs(Stage<?> stage) {
    return stage.outputs().stream()
        .filter(topic -> !topic.equals(Topics.STEPS.name()) && !topic.equals(Topics.PROMPTS.name()))
        .map(stage.kafka::named)
        .toList();
  }

  private static String refusal(String group, String name) {
    return "%s was deleted, and it held the state of %s, which does not run without it. The events and this disk are untouched. Stop every instance of that service, and run: roundtrip rebuild"
        .formatted(name, group);
  }

  private static boolean exists(Admin admin, String name) {
    return join(admin.listTopics().names()).contains(name);
  }

  private static TopicPartition anchor(Kafka kafka) {
    return new TopicPartition(kafka.named(Topics.SCHEMAS), 0);
  }

  static Map<TopicPartition, OffsetAndMetadata> offsetsOf(Admin admin, String group) {
    return join(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
  }

  private static boolean isEmpty(Admin admin, String topic) {
    return ends(admin, partitionsOf(describe(admin, topic)), READ_UNCOMMITTED).values().stream()
        .allMatch(end -> end == 0);
  }

  private static TopicDescription describe(Admin admin, String topic) {
    return requireNonNull(join(admin.describeTopics(List.of(topic)).allTopicNames()).get(topic));
  }

  /** How long a tombstone stays, at the least. The setting can change while a service runs. */
  Duration keepsDeletionsFor() {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
    try (Admin admin = KafkaWatch.impatientAdmin(kafka)) {
      return Optional.ofNullable(join(admin.describeConfigs(List.of(resource)).all()).get(resource))
          .map(config -> config.get("delete.retention.ms"))
          .map(ConfigEntry::value)
          .map(millis -> Duration.ofMillis(Long.parseLong(millis)))
          .orElse(Duration.ZERO);
    }
  }
}
