package dev.roundtrip.topics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Formats;
import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.ReleasedSchemas;
import dev.roundtrip.schemas.SchemaRegistry;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.UnknownSchemaException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.apache.avro.Schema;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

/**
 * Schemas by id: this release's own ids or an outside registry's. Either way they are published to
 * the schemas topic, where an older release finds a newer one's, and where a service learns that it
 * would number them differently from those before it.
 */
final class PublishedSchemas implements SchemaRegistry {
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final Header OUTSIDE = new RecordHeader("registry", "outside".getBytes(UTF_8));
  private static final Map<String, String> FINISHED =
      Map.of(FinishedFormat.keyOf(Formats.CURRENT), "{\"finished\":true}");

  /** A record of the schemas topic. */
  private record Published(String json, boolean outside) {}

  private final Kafka kafka;
  private final boolean outside;
  private final SchemaRegistry source;

  PublishedSchemas(Kafka kafka) {
    this.kafka = kafka;
    this.outside = kafka.settings().isSet("registry.url");
    this.source = outside ? new OutsideRegistry(kafka) : new ReleasedSchemas();
  }

  /** Publishes what is not there yet, unless stored records use these ids for other schemas. */
  void publish() {
    Map<String, Published> published = read(Duration.ofMinutes(1));
    if (published.values().stream().anyMatch(schema -> schema.outside() != outside)) {
      throw new BadInputException(
          outside
              ? "The events in Kafka carry Roundtrip's own schema ids, which an outside registry would misread. Unset registry.url, or start afresh under another topics.prefix."
              : "The events in Kafka carry an outside registry's schema ids. Set registry.url to it.");
    }
    Map<String, String> missing = new LinkedHashMap<>();
    if (published.isEmpty()) {
      // A new installation has no older instance. This record goes first, so that a service which
      // starts at the same moment sees either nothing or the finished format.
      missing.putAll(FINISHED);
    }
    ours()
        .forEach(
            (id, json) -> {
              Published known = published.get(id.toString());
              if (known == null) {
                missing.put(id.toString(), json);
              } else if (!same(known.json(), json)) {
                throw new BadInputException(
                    "The events in Kafka use the id %d for another schema than this service would. Use the registry.url and the release that they were written with."
                        .formatted(id));
              }
            });
    if (!missing.isEmpty()) {
      write(missing);
    }
  }

  Set<String> keys() {
    return read(Duration.ofMinutes(1)).keySet();
  }

  void recordFinished() {
    write(FINISHED);
  }

  private Map<Integer, String> ours() {
    Map<Integer, String> ours = new TreeMap<>();
    if (outside) {
      Topics.ALL.forEach(topic -> ours.put(idOf(topic), topic.codec().schema().toString()));
    } else {
      ReleasedSchemas.ALL.forEach(entry -> ours.put(entry.id(), entry.json()));
    }
    return ours;
  }

  private static boolean same(String one, String other) {
    return one.equals(other)
        || new Schema.Parser().parse(one).equals(new Schema.Parser().parse(other));
  }

  @Override
  public int idOf(Topic<?> topic) {
    return source.idOf(topic);
  }

  @Override
  public Schema schemaOf(int id) {
    if (!outside && id <= ReleasedSchemas.ALL.size()) {
      return source.schemaOf(id);
    }
    if (kafka.settings().list("topics.corrupt-schema-ids").contains(Integer.toString(id))) {
      throw new CorruptRecordException("schema " + id + " is listed in topics.corrupt-schema-ids");
    }
    if (outside) {
      return source.schemaOf(id);
    }
    Published schema;
    try {
      schema = read(PATIENCE).get(Integer.toString(id));
    } catch (KafkaException e) {
      throw new UnknownSchemaException(id, "cannot be looked up: " + e.getMessage());
    }
    if (schema == null) {
      throw new UnknownSchemaException(id, "is not in " + kafka.named(Topics.SCHEMAS));
    }
    return new Schema.Parser().parse(schema.json());
  }

  private Map<String, Published> read(Duration patience) {
    TopicPartition topic = new TopicPartition(kafka.named(Topics.SCHEMAS), 0);
    Map<String, Published> published = new HashMap<>();
    Instant giveUp = Instant.now().plus(patience);
    // Closing a consumer waits for its last fetch.
    try (var reader = kafka.reader(Map.of("fetch.max.wait.ms", 10))) {
      reader.assign(List.of(topic));
      long end = requireNonNull(reader.endOffsets(List.of(topic), patience).get(topic));
      while (reader.position(topic, patience) < end) {
        if (Instant.now().isAfter(giveUp)) {
          throw new TimeoutException(topic.topic() + " could not be read in time");
        }
        for (ConsumerRecord<String, byte[]> record : reader.poll(Duration.ofMillis(200))) {
          if (record.value() != null) {
            boolean marked = record.headers().lastHeader(OUTSIDE.key()) != null;
            published.put(record.key(), new Published(new String(record.value(), UTF_8), marked));
          }
        }
      }
    }
    return published;
  }

  private void write(Map<String, String> schemas) {
    List<Header> headers = outside ? List.of(OUTSIDE) : List.of();
    try (var writer = kafka.writer()) {
      var sent =
          schemas.entrySet().stream()
              .map(
                  schema ->
                      writer.send(
                          new ProducerRecord<>(
                              kafka.named(Topics.SCHEMAS),
                              0,
                              schema.getKey(),
                              schema.getValue().getBytes(UTF_8),
                              headers)))
              .toList();
      for (var each : sent) {
        each.get();
      }
    } catch (InterruptedException | ExecutionException e) {
      throw new KafkaException("The schemas could not be published", e);
    }
  }
}
