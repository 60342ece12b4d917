package dev.roundtrip.audit.log;

import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Where a record is in Kafka. */
public record Position(String topic, int partition, long offset) {
  public static Position of(ConsumerRecord<?, ?> record) {
    return new Position(record.topic(), record.partition(), record.offset());
  }

  /** As Kafka's own logs write it: {@code roundtrip.payments-0@42}. */
  @Override
  public String toString() {
    return topic + "-" + partition + "@" + offset;
  }
}
