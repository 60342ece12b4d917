package dev.roundtrip.audit.log;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** A connection to the shop's Kafka that gives up in seconds, as a person's tool should. */
public final class Cluster implements AutoCloseable {
  private static final Duration RECHECK = Duration.ofMillis(20);

  /**
   * How far each partition can be read.
   *
   * @param held the partitions that end at a transaction which would not end
   */
  public record Ends(Map<TopicPartition, Long> offsets, List<TopicPartition> held) {}

  private final Kafka kafka;
  private final Admin admin;

  public Cluster(Settings settings) {
    kafka =
        new Kafka(
            settings
                .orElse("kafka.default.api.timeout.ms", "10000")
                .orElse("kafka.request.timeout.ms", "10000")
                .orElse("kafka.max.poll.records", "10000")
                .orElse("kafka.fetch.max.wait.ms", "50")
                .orElse("kafka.fetch.max.bytes", "8388608")
                .orElse("kafka.receive.buffer.bytes", "-1"));
    try {
      admin = kafka.admin();
    } catch (KafkaException e) {
      throw new BadInputException(
          "Kafka's settings cannot be used: " + requireNonNullElse(e.getCause(), e).getMessage());
    }
  }

  public Kafka kafka() {
    return kafka;
  }

  public Admin admin() {
    return admin;
  }

  /** The full names of the shop's topics, in alphabetical order. */
  public List<String> topics() {
    List<String> names =
        await(admin.listTopics().names()).stream()
            .filter(name -> name.startsWith(kafka.named("")))
            .sorted()
            .toList();
    if (Topics.EVENTS.stream().map(kafka::named).noneMatch(names::contains)) {
      throw new UnreadableLogException(
          "Kafka at %s has no topic %s. Check --kafka and topics.prefix."
              .formatted(address(), kafka.named(Topics.ORDERS)));
    }
    return names;
  }

  /** Kafka's id of each of these topics, by name. */
  public Map<String, String> idsOf(Collection<String> topics) {
    Map<String, String> ids = new TreeMap<>();
    await(admin.describeTopics(topics).allTopicNames())
        .forEach((name, topic) -> ids.put(name, topic.topicId().toString()));
    return ids;
  }

  /** What each partition of these topics holds now, up to its first open transaction. */
  public List<Span> spans(Collection<String> topics) {
    List<TopicPartition> partitions = new ArrayList<>();
    new TreeMap<>(await(admin.describeTopics(topics).allTopicNames()))
        .forEach(
            (name, topic) ->
                IntStream.range(0, topic.partitions().size())
                    .forEach(number -> partitions.add(new TopicPartition(name, number))));
    var starts = offsets(partitions, OffsetSpec.earliest(), IsolationLevel.READ_COMMITTED);
    var ends = offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
    return partitions.stream()
        .map(
            each ->
                new Span(each, requireNonNull(starts.get(each)), requireNonNull(ends.get(each))))
        .toList();
  }

  /** A transaction shows on its partitions one by one, so those under way are given time to end. */
  public Ends endsAfterOpenTransactions(Collection<TopicPartition> partitions, Duration patience) {
    var written = offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
    Instant giveUp = SteadyClock.now().plus(patience);
    while (true) {
      var decided = offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
      written.forEach((partition, end) -> decided.merge(partition, end, Math::min));
      List<TopicPartition> held =
          partitions.stream()
              .filter(each -> !Objects.equals(decided.get(each), written.get(each)))
              .toList();
      if (held.isEmpty() || SteadyClock.now().isAfter(giveUp)) {
        return new Ends(decided, held);
      }
      LockSupport.parkNanos(RECHECK.toNanos());
    }
  }

  /** For after a reading, because a reader skips silently over records removed ahead of it. */
  public void requireUntrimmed(List<Span> spans) {
    var starts =
        offsets(
            spans.stream().map(Span::partition).toList(),
            OffsetSpec.earliest(),
            IsolationLevel.READ_COMMITTED);
    for (Span span : spans) {
      if (requireNonNull(starts.get(span.partition())) > span.start()) {
        throw new UnreadableLogException(
            span.partition() + " was trimmed while it was being read.");
      }
    }
  }

  public Map<TopicPartition, Long> offsets(
      Collection<TopicPartition> partitions, OffsetSpec which, IsolationLevel isolation) {
    Map<TopicPartition, OffsetSpec> question = new HashMap<>();
    partitions.forEach(partition -> question.put(partition, which));
    Map<TopicPartition, Long> offsets = new HashMap<>();
    await(admin.listOffsets(question, new ListOffsetsOptions(isolation)).all())
        .forEach((partition, answer) -> offsets.put(partition, answer.offset()));
    return offsets;
  }

  public <T> T await(java.util.concurrent.Future<T> answer) {
    try {
      return answer.get();
    } catch (ExecutionException e) {
      throw failure(requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure(e);
    }
  }

  public UnreadableLogException failure(Throwable cause) {
    return new UnreadableLogException(
        cause instanceof org.apache.kafka.common.errors.TimeoutException
            ? "Kafka at %s does not answer. Start it, or give its address with --kafka."
                .formatted(address())
            : "Kafka at %s cannot be read: %s".formatted(address(), cause.getMessage()));
  }

  private String address() {
    return kafka.settings().text("kafka.bootstrap.servers");
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
