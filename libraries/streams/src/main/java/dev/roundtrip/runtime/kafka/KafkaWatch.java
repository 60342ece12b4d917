package dev.roundtrip.runtime.kafka;

import static dev.roundtrip.topics.AdminCalls.ends;
import static dev.roundtrip.topics.AdminCalls.join;
import static dev.roundtrip.topics.AdminCalls.partitionsOf;
import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import dev.roundtrip.topics.Kafka;
import dev.roundtrip.topics.TopicPlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks Kafka every second whether it can serve a service. Streams cannot say: it stays {@code
 * RUNNING} with no broker, and waits behind a hanging transaction in silence.
 *
 * <p>Anyone may read the reasons, so they hold no address.
 */
public final class KafkaWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(KafkaWatch.class);
  private static final Duration INTERVAL = Duration.ofSeconds(1);
  private static final Duration MAX_REQUEST = Duration.ofSeconds(2);
  private static final Duration MAX_SILENCE = Duration.ofSeconds(5);
  private static final Duration ID_RENEWAL = Duration.ofHours(1);

  /**
   * What a service needs of Kafka.
   *
   * @param topics all that it reads or writes, changelogs included
   * @param maxOpen how long a transaction can stay open without hanging
   * @param onLoss given the refusal, once a changelog has been replaced or partitions were added
   */
  record Needs(
      Set<String> topics,
      Set<String> read,
      List<Changelog> changelogs,
      Duration maxOpen,
      Consumer<String> onLoss) {}

  private record Probe(long atNanos, Optional<String> fault) {}

  /** The oldest open transaction of a partition, which its readers cannot pass. */
  private record Open(TopicPartition partition, long offset) {}

  private final Kafka kafka;
  private final Needs needs;
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private Map<Open, Long> openSinceNanos = Map.of();
  private long renewedAtNanos = System.nanoTime();
  private volatile @Nullable Probe last;

  KafkaWatch(Kafka kafka, Needs needs) {
    this.kafka = kafka;
    this.needs = needs;
  }

  /** For a service that needs only that Kafka answers. */
  public KafkaWatch(Kafka kafka) {
    this(kafka, new Needs(Set.of(), Set.of(), List.of(), Duration.ZERO, refusal -> {}));
  }

  static Admin impatientAdmin(Kafka kafka) {
    Map<String, Object> config = kafka.clientConfig();
    config.put("request.timeout.ms", (int) MAX_REQUEST.toMillis());
    config.put("default.api.timeout.ms", (int) MAX_SILENCE.toMillis());
    return Admin.create(config);
  }

  public void start() {
    Thread thread = new Thread(this::watch, "kafka-watch");
    thread.setDaemon(true);
    thread.start();
  }

  public Optional<String> notReady() {
    Probe answer = last;
    return answer == null || System.nanoTime() - answer.atNanos() > MAX_SILENCE.toNanos()
        ? Optional.of("waiting for Kafka")
        : answer.fault();
  }

  private void watch() {
    do {
      // A new client after each failure, so that the brokers' names are looked up again.
      try (Admin admin = impatientAdmin(kafka)) {
        do {
          Optional<String> fault = look(admin);
          if (!fault.equals(notReady())) {
            fault.ifPresent(LOG::warn);
          }
          last = new Probe(System.nanoTime(), fault);
        } while (pause());
      } catch (RuntimeException e) {
        LOG.debug("Kafka did not answer", e);
      }
    } while (pause());
  }

  /** Whether to go on. */
  private boolean pause() {
    return !closed
        .copy()
        .completeOnTimeout(false, INTERVAL.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  private Optional<String> look(Admin admin) {
    if (needs.topics().isEmpty()) {
      join(admin.describeCluster().nodes());
      return Optional.empty();
    }
    List<TopicPartition> partitions = new ArrayList<>();
    for (var asked : admin.describeTopics(needs.topics()).topicNameValues().entrySet()) {
      Optional<Changelog> changelog =
          needs.changelogs().stream().filter(each -> each.name().equals(asked.getKey())).findAny();
      TopicDescription topic;
      try {
        topic = join(asked.getValue());
      } catch (UnknownTopicOrPartitionException e) {
        return changelog
            .map(Changelog::refusal)
            .or(() -> Optional.of("the topic " + asked.getKey() + " is missing"));
      }
      if (changelog.isPresent() && !changelog.get().id().equals(topic.topicId())) {
        needs.onLoss().accept(changelog.get().refusal());
        return changelog.map(Changelog::refusal);
      }
      if (topic.partitions().size() != kafka.prepareTopics()) {
        String refusal =
            TopicPlan.repartitioned(topic.name(), kafka.prepareTopics(), topic.partitions().size());
        needs.onLoss().accept(refusal);
        return Optional.of(refusal);
      }
      if (topic.partitions().stream().anyMatch(partition -> partition.leader() == null)) {
        return Optional.of("waiting for Kafka: a partition of " + topic.name() + " has no leader");
      }
      partitions.addAll(partitionsOf(topic));
    }
    if (System.nanoTime() - renewedAtNanos > ID_RENEWAL.toNanos()) {
      renewedAtNanos = System.nanoTime();
      needs.changelogs().forEach(changelog -> changelog.recordId(admin));
    }
    return hanging(admin, partitions).map(KafkaWatch::howToClear);
  }

  /** Only a partition's leader can answer this, so it also shows that each leader is up. */
  private Optional<Open> hanging(Admin admin, List<TopicPartition> partitions) {
    Map<TopicPartition, Long> written = ends(admin, partitions, READ_UNCOMMITTED);
    Map<TopicPartition, Long> readable = ends(admin, partitions, READ_COMMITTED);
    long now = System.nanoTime();
    Map<Open, Long> since = new HashMap<>();
    readable.forEach(
        (partition, end) -> {
          if (needs.read().contains(partition.topic())
              && end < written.getOrDefault(partition, end)) {
            Open open = new Open(partition, end);
            since.put(open, openSinceNanos.getOrDefault(open, now));
          }
        });
    openSinceNanos = since;
    return since.entrySet().stream()
        .filter(open -> now - open.getValue() > needs.maxOpen().toNanos())
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** It is not aborted unprompted: the marker that is missing may have been a commit. */
  private static String howToClear(Open open) {
    return "a transaction hangs at offset %d of %s, and nothing after it can be read. See \"A hanging transaction\" in docs/operations.md, then run: kafka-transactions.sh --bootstrap-server KAFKA abort --topic %s --partition %d --start-offset %1$d"
        .formatted(
            open.offset(),
            open.partition(),
            open.partition().topic(),
            open.partition().partition());
  }

  @Override
  public void close() {
    closed.complete(true);
  }
}
