package dev.roundtrip.audit.log;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Where a record is in Kafka. */
public record Position(String topic, int partition, long offset) {
  public static Position of(ConsumerRecord<?, ?> record) {
    return new Position(record.topic(), record.partition(), record.offset());
  }

  /** Reads what {@link #toString} writes. */
  public static Optional<Position> parse(String text) {
    Matcher parts = Pattern.compile("(.+)-([0-9]{1,9})@([0-9]{1,18})").matcher(text);
    return parts.matches()
        ? Optional.of(
            new Position(
                parts.group(1), Integer.parseInt(parts.group(2)), Long.parseLong(parts.group(3))))
        : Optional.empty();
  }

  /** As Kafka's own logs write it: {@code roundtrip.payments-0@42}. */
  @Override
  public String toString() {
    return topic + "-" + partition + "@" + offset;
  }
}
