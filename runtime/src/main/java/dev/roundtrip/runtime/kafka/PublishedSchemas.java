package dev.roundtrip.runtime.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.ReleasedSchemas;
import dev.roundtrip.schemas.SchemaRegistry;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.UnknownSchemaException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.avro.Schema;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** This release's schemas, and those that newer releases have published to the schemas topic. */
final class PublishedSchemas implements SchemaRegistry {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final SchemaRegistry released = new ReleasedSchemas();
  private final Kafka kafka;

  PublishedSchemas(Kafka kafka) {
    this.kafka = kafka;
  }

  static void publish(Kafka kafka) {
    try (var writer = kafka.writer()) {
      ReleasedSchemas.ALL.stream()
          .map(
              entry ->
                  writer.send(
                      new ProducerRecord<>(
                          kafka.named(Topics.SCHEMAS),
                          Integer.toString(entry.id()),
                          entry.json().getBytes(UTF_8))))
          .toList()
          .forEach(
              sent -> {
                try {
                  sent.get();
                } catch (InterruptedException | ExecutionException e) {
                  throw new KafkaException("The schemas could not be published", e);
                }
              });
    }
  }

  @Override
  public int idOf(Topic<?> topic) {
    return released.idOf(topic);
  }

  @Override
  public Schema schemaOf(int id) {
    if (id <= ReleasedSchemas.ALL.size()) {
      return released.schemaOf(id);
    }
    if (kafka.settings().list("topics.corrupt-schema-ids").contains(Integer.toString(id))) {
      throw new CorruptRecordException("schema " + id + " is listed in topics.corrupt-schema-ids");
    }
    TopicPartition topic = new TopicPartition(kafka.named(Topics.SCHEMAS), 0);
    try (var reader = kafka.reader()) {
      reader.assign(List.of(topic));
      long end = requireNonNull(reader.endOffsets(List.of(topic), PATIENCE).get(topic));
      Instant giveUp = Instant.now().plus(PATIENCE);
      while (reader.position(topic, PATIENCE) < end && Instant.now().isBefore(giveUp)) {
        for (var record : reader.poll(Duration.ofMillis(200))) {
          if (Integer.toString(id).equals(record.key()) && record.value() != null) {
            return new Schema.Parser().parse(new String(record.value(), UTF_8));
          }
        }
      }
    } catch (KafkaException e) {
      throw new UnknownSchemaException(id, "cannot be looked up: " + e.getMessage());
    }
    throw new UnknownSchemaException(id, "is not in " + topic.topic());
  }
}
