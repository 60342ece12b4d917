package dev.roundtrip.audit.backup;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.log.Decoder;
import dev.roundtrip.audit.log.Scanner;
import dev.roundtrip.audit.log.Span;
import dev.roundtrip.audit.log.UnreadableLogException;
import dev.roundtrip.schemas.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;

/**
 * Finds an end for each partition such that no record before the ends needs one after them, while
 * the services go on writing.
 *
 * <p>The ends cannot be read at one instant. But once the transactions before one reading have
 * ended, all that their records need lies before the next reading. So four readings are taken. The
 * cut starts at the third, and moves back past every record that needs one beyond it; the fourth
 * shows what those are. It holds if it stays at or after the second, because the records before the
 * first, which are not examined, need nothing after that.
 */
final class CausalCut {
  private static final int READINGS = 4;
  private static final int MAX_ATTEMPTS = 30;
  private static final long MAX_EXAMINED_OFFSETS = 200_000;

  /** By then a broker has aborted the transaction of any instance that died. */
  private static final Duration MAX_TRANSACTION = Duration.ofSeconds(30);

  private final Cluster cluster;
  private final Map<TopicPartition, Topic<?>> topics;
  private final Decoder decoder;
  private final List<Map<TopicPartition, Long>> readings = new ArrayList<>();

  private CausalCut(Cluster cluster, Map<TopicPartition, Topic<?>> topics, Decoder decoder) {
    this.cluster = cluster;
    this.topics = topics;
    this.decoder = decoder;
  }

  /** All that was committed before this call lies before the ends. */
  static Map<TopicPartition, Long> of(
      Cluster cluster, Map<TopicPartition, Topic<?>> topics, Decoder decoder) {
    CausalCut search = new CausalCut(cluster, topics, decoder);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      Optional<Map<TopicPartition, Long>> ends = search.attempt();
      if (ends.isPresent()) {
        return ends.get();
      }
    }
    throw new UnreadableLogException(
        "No moment was found at which every event has its cause. Nothing was backed up; try again.");
  }

  private Optional<Map<TopicPartition, Long>> attempt() {
    while (readings.size() < READINGS) {
      readings.add(read());
    }
    var first = readings.remove(0);
    var second = readings.get(0);
    var third = readings.get(1);
    var fourth = readings.get(2);
    // Records on the other topics name no cause, so those are taken as far as they are known.
    Map<TopicPartition, Long> ends = new HashMap<>(fourth);
    List<Span> examined = new ArrayList<>();
    topics.forEach(
        (partition, topic) -> {
          if (Dependencies.TOPICS.contains(topic)) {
            ends.put(partition, at(third, partition));
            examined.add(new Span(partition, at(first, partition), at(fourth, partition)));
          }
        });
    if (examined.stream().mapToLong(Span::size).sum() > MAX_EXAMINED_OFFSETS) {
      return Optional.empty();
    }
    Dependencies dependencies = new Dependencies(decoder);
    try (Scanner scanner = new Scanner(cluster)) {
      scanner.read(
          examined,
          record -> {
            TopicPartition partition = new TopicPartition(record.topic(), record.partition());
            dependencies.add(requireNonNull(topics.get(partition)), record);
          });
    }
    return Optional.of(dependencies.closedWithin(ends))
        .filter(cut -> cut.keySet().stream().allMatch(each -> at(cut, each) >= at(second, each)));
  }

  private Map<TopicPartition, Long> read() {
    Cluster.Ends ends = cluster.endsAfterOpenTransactions(topics.keySet(), MAX_TRANSACTION);
    if (!ends.held().isEmpty()) {
      throw new UnreadableLogException(
          "A transaction on %s does not end, so what follows it cannot be read. Nothing was backed up. See \"A hanging transaction\" in docs/operations.md."
              .formatted(ends.held().get(0)));
    }
    return ends.offsets();
  }

  private static long at(Map<TopicPartition, Long> reading, TopicPartition partition) {
    return requireNonNull(reading.get(partition));
  }
}
