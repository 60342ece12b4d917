package dev.roundtrip.runtime.step;

import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.UnknownSchemaException;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds an order's details on their topic. A revision's record bears the time of its event, so no
 * service has to store where they are.
 */
public final class OrderDetailsReader implements OrderDetailsCache.Archive {
  private static final Logger LOG = LoggerFactory.getLogger(OrderDetailsReader.class);
  private static final Duration MAX_WAIT = Duration.ofSeconds(5);

  private final Kafka kafka;
  private @Nullable KafkaConsumer<String, byte[]> consumer;

  public OrderDetailsReader(Kafka kafka) {
    this.kafka = kafka;
  }

  /** The orders that follow come too: after a restart they are wanted next. */
  @Override
  public void readFrom(
      String orderId, int partition, Details.Revision revision, Consumer<Details> cache) {
    try {
      recordsFrom(orderId, partition, revision).forEach(record -> decode(record).ifPresent(cache));
    } catch (KafkaException | UnknownSchemaException e) {
      LOG.warn("The details of order {} cannot be read now: {}", orderId, e.getMessage());
    }
  }

  private Optional<Details> decode(ConsumerRecord<String, byte[]> record) {
    try {
      return Optional.ofNullable(record.value()).map(kafka.format(Topics.ORDER_DETAILS)::decode);
    } catch (CorruptRecordException alreadyADeadLetter) {
      return Optional.empty();
    }
  }

  private List<ConsumerRecord<String, byte[]>> recordsFrom(
      String orderId, int partition, Details.Revision revision) {
    if (consumer == null) {
      consumer = kafka.reader();
    }
    TopicPartition details = new TopicPartition(kafka.named(Topics.ORDER_DETAILS), partition);
    // The first record that is as late: whatever the clocks did, the order's own is not before it.
    OffsetAndTimestamp start =
        consumer
            .offsetsForTimes(Map.of(details, revision.writtenAt().toEpochMilli()), MAX_WAIT)
            .get(details);
    if (start == null) {
      return List.of();
    }
    consumer.assign(List.of(details));
    consumer.seek(details, start.offset());
    while (true) {
      ConsumerRecords<String, byte[]> polled = consumer.poll(MAX_WAIT);
      List<ConsumerRecord<String, byte[]>> found =
          polled.records(details).stream()
              .dropWhile(
                  record ->
                      !orderId.equals(record.key())
                          || decode(record)
                              .filter(read -> read.serves(orderId, revision))
                              .isEmpty())
              .toList();
      if (!found.isEmpty()
          || polled.nextOffsets().isEmpty()
          || consumer.currentLag(details).orElse(0) == 0) {
        return found;
      }
    }
  }

  @Override
  public void close() {
    if (consumer != null) {
      consumer.close();
    }
  }
}
