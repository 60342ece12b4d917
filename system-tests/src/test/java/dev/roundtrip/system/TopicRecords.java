package dev.roundtrip.system;

import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** What topics hold, undecoded. */
public final class TopicRecords {
  private TopicRecords() {}

  /** Of every partition of the topics with such names, from its start to its present end. */
  public static List<ConsumerRecord<String, byte[]>> of(Kafka kafka, Predicate<String> topic) {
    try (var reader = kafka.reader()) {
      List<TopicPartition> partitions =
          reader.listTopics().values().stream()
              .flatMap(List::stream)
              .filter(each -> topic.test(each.topic()))
              .map(each -> new TopicPartition(each.topic(), each.partition()))
              .toList();
      reader.assign(partitions);
      reader.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = reader.endOffsets(partitions);
      List<ConsumerRecord<String, byte[]>> records = new ArrayList<>();
      while (partitions.stream().anyMatch(each -> reader.position(each) < ends.get(each))) {
        reader.poll(Duration.ofMillis(100)).forEach(records::add);
      }
      return records;
    }
  }
}
