package dev.roundtrip.runtime.kafka;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.schemas.Retention;
import dev.roundtrip.schemas.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the topics that are missing. */
final class TopicSetup {
  private static final Logger LOG = LoggerFactory.getLogger(TopicSetup.class);
  private static final int USUAL_PARTITIONS = 6;
  private static final int REPLICAS = 3;
  private static final int PATIENCE_MS = 5000;
  private static final String DAY_MS = Long.toString(Duration.ofDays(1).toMillis());

  private final Kafka kafka;

  TopicSetup(Kafka kafka) {
    this.kafka = kafka;
  }

  /** Returns the number of partitions. It waits for a Kafka that is not up yet. */
  int run() {
    try (Admin admin = kafka.admin()) {
      while (true) {
        try {
          return createMissing(admin);
        } catch (RetriableException | TopicExistsException e) {
          LOG.warn("Waiting for Kafka at {}", kafka.settings().text("kafka.bootstrap.servers"));
        }
      }
    }
  }

  private int createMissing(Admin admin) {
    Set<String> existing =
        join(admin.listTopics(new ListTopicsOptions().timeoutMs(PATIENCE_MS)).names());
    String orders = kafka.named(Topics.ORDERS);
    int partitions =
        existing.contains(orders)
            ? join(requireNonNull(
                    admin.describeTopics(List.of(orders)).topicNameValues().get(orders)))
                .partitions()
                .size()
            : kafka.settings().isSet("topics.partitions")
                ? kafka.settings().count("topics.partitions")
                : USUAL_PARTITIONS;
    int replicas = Math.min(REPLICAS, join(admin.describeCluster().nodes()).size());
    List<NewTopic> wanted = new ArrayList<>();
    Topics.ALL.forEach(
        topic -> wanted.add(topic(topic.name(), topic.retention(), partitions, replicas)));
    wanted.add(topic(Topics.DEAD_LETTERS, Retention.BRIEF, 1, replicas));
    wanted.add(topic(Topics.SCHEMAS, Retention.LATEST, 1, replicas));
    wanted.removeIf(topic -> existing.contains(topic.name()));
    join(admin.createTopics(wanted).all());
    return partitions;
  }

  private NewTopic topic(String name, Retention retention, int partitions, int replicas) {
    Map<String, String> config = new HashMap<>(configOf(retention));
    config.put("max.message.bytes", Integer.toString(Kafka.MAX_RECORD_BYTES));
    config.put("min.insync.replicas", replicas == REPLICAS ? "2" : "1");
    return new NewTopic(kafka.named(name), partitions, (short) replicas).configs(config);
  }

  static Map<String, String> configOf(Retention retention) {
    return switch (retention) {
      case FOREVER ->
          Map.of("cleanup.policy", "delete", "retention.ms", "-1", "retention.bytes", "-1");
      case LATEST -> Map.of("cleanup.policy", "compact");
      case ERASABLE ->
          Map.of(
              "cleanup.policy", "compact", "max.compaction.lag.ms", DAY_MS, "segment.ms", DAY_MS);
      case BRIEF ->
          Map.of(
              "cleanup.policy",
              "delete",
              "retention.ms",
              Long.toString(Duration.ofDays(14).toMillis()),
              "segment.ms",
              DAY_MS);
    };
  }

  private static <T> T join(KafkaFuture<T> future) {
    try {
      return future.toCompletionStage().toCompletableFuture().join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
