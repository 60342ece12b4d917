package dev.roundtrip.runtime.kafka;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/**
 * Reads partitions from their beginnings to given ends, merged by their records' timestamps, in
 * bounded memory. One order's records then come close together, while its state is still cached.
 */
final class MergedTopics {
  private static final int MAX_FETCHED_BYTES = 8 * 1024 * 1024;
  private static final int MAX_QUEUED_RECORDS = 20_000;
  private static final Duration POLL = Duration.ofMillis(100);

  /** Long enough for Kafka to abort the transaction of an instance that died. */
  private static final Duration MAX_STANDSTILL = Duration.ofMinutes(1);

  private static final class Lane {
    final TopicPartition partition;
    final long end;
    final int rank;
    final Queue<ConsumerRecord<String, byte[]>> queued = new ArrayDeque<>();
    boolean fetchedAll;

    Lane(TopicPartition partition, long end, int rank) {
      this.partition = partition;
      this.end = end;
      this.rank = rank;
      this.fetchedAll = end == 0;
    }

    long nextTime() {
      return queued.element().timestamp();
    }
  }

  private final KafkaConsumer<String, byte[]> reader;
  private final Map<TopicPartition, Lane> lanes;

  private MergedTopics(KafkaConsumer<String, byte[]> reader, Map<TopicPartition, Lane> lanes) {
    this.reader = reader;
    this.lanes = lanes;
  }

  /** Of records with one timestamp, those of the partition that is listed first come first. */
  static void read(
      Kafka kafka,
      List<TopicPartition> partitions,
      Map<TopicPartition, Long> ends,
      Consumer<ConsumerRecord<String, byte[]>> each) {
    Map<TopicPartition, Lane> lanes = new LinkedHashMap<>();
    for (TopicPartition partition : partitions) {
      lanes.put(partition, new Lane(partition, requireNonNull(ends.get(partition)), lanes.size()));
    }
    lanes.values().removeIf(lane -> lane.fetchedAll);
    if (lanes.isEmpty()) {
      return;
    }
    Map<String, Object> tuning =
        Map.of(
            "fetch.max.wait.ms",
            10,
            "max.partition.fetch.bytes",
            MAX_FETCHED_BYTES / Math.max(8, lanes.size()),
            "max.poll.records",
            Math.max(100, MAX_QUEUED_RECORDS / lanes.size() / 2));
    try (KafkaConsumer<String, byte[]> reader = kafka.reader(tuning)) {
      reader.assign(lanes.keySet());
      reader.seekToBeginning(lanes.keySet());
      new MergedTopics(reader, lanes).merge(each);
    }
  }

  private void merge(Consumer<ConsumerRecord<String, byte[]>> each) {
    Queue<Lane> soonestFirst =
        new PriorityQueue<>(
            Comparator.comparingLong(Lane::nextTime).thenComparingInt(lane -> lane.rank));
    lanes.values().stream().filter(this::fill).forEach(soonestFirst::add);
    for (Lane lane = soonestFirst.poll(); lane != null; lane = soonestFirst.poll()) {
      each.accept(lane.queued.remove());
      if (fill(lane)) {
        soonestFirst.add(lane);
      }
    }
  }

  /** Whether the lane has another record. */
  private boolean fill(Lane lane) {
    long position = -1;
    long movedAt = 0;
    while (lane.queued.isEmpty() && !lane.fetchedAll) {
      poll();
      if (reader.position(lane.partition) != position) {
        position = reader.position(lane.partition);
        movedAt = System.nanoTime();
      } else if (System.nanoTime() - movedAt > MAX_STANDSTILL.toNanos()) {
        throw new BadInputException(
            "%s cannot be read past offset %d. Check that Kafka is up, and see \"A hanging transaction\" in docs/operations.md. Then run this again."
                .formatted(lane.partition, position));
      }
    }
    return !lane.queued.isEmpty();
  }

  private void poll() {
    List<TopicPartition> wanted = new ArrayList<>();
    List<TopicPartition> full = new ArrayList<>();
    for (Lane lane : lanes.values()) {
      boolean hasRoom = lane.queued.size() <= MAX_QUEUED_RECORDS / lanes.size() / 2;
      (hasRoom && !lane.fetchedAll ? wanted : full).add(lane.partition);
    }
    reader.pause(full);
    reader.resume(wanted);
    var polled = reader.poll(POLL);
    for (TopicPartition partition : wanted) {
      Lane lane = requireNonNull(lanes.get(partition));
      for (ConsumerRecord<String, byte[]> record : polled.records(partition)) {
        if (record.offset() < lane.end) {
          lane.queued.add(record);
        }
      }
      lane.fetchedAll = reader.position(partition) >= lane.end;
    }
  }
}
