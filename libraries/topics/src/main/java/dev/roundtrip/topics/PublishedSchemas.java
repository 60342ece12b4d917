package dev.roundtrip.topics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Formats;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.ReleasedSchemas;
import dev.roundtrip.schemas.ReleasedSchemas.Entry;
import dev.roundtrip.schemas.SchemaRegistry;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.UnknownSchemaException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Schemas by id: this release's own ids or an outside registry's. Either way they are published to
 * the schemas topic, where an older release finds a newer one's, and where a service learns that it
 * would number them differently from those before it.
 *
 * <p>That topic also holds the few notes that concern the whole installation, under keys that are
 * no numbers: the finished formats, the number of partitions, and a restore that is under way.
 */
final class PublishedSchemas implements SchemaRegistry {
  private static final Logger LOG = LoggerFactory.getLogger(PublishedSchemas.class);
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final Header OUTSIDE = new RecordHeader("registry", "outside".getBytes(UTF_8));
  private static final String TOPIC = "topic";
  private static final String PARTITIONS = "partitions";

  /**
   * A record of the schemas topic.
   *
   * @param topic whose schema it is, if the record says
   */
  private record Published(String json, boolean outside, @Nullable String topic) {
    Optional<Schema> schema() {
      try {
        return Optional.of(new Schema.Parser().parse(json));
      } catch (RuntimeException junk) {
        return Optional.empty();
      }
    }

    /** Where the record does not say, the topics whose schema has the same name. */
    Stream<String> topics(Schema schema) {
      return topic != null
          ? Stream.of(topic)
          : Topics.ALL.stream()
              .filter(each -> each.codec().schema().getFullName().equals(schema.getFullName()))
              .map(Topic::name);
    }
  }

  private final Kafka kafka;
  private final boolean outside;
  private final SchemaRegistry source;
  private volatile boolean restoring;
  private volatile List<Entry> ofAllReleases = ReleasedSchemas.ALL;

  PublishedSchemas(Kafka kafka) {
    this.kafka = kafka;
    this.outside = kafka.settings().isSet("registry.url");
    this.source = outside ? new OutsideRegistry(kafka) : new ReleasedSchemas();
  }

  /** Publishes what is not there yet, unless stored records use these ids for other schemas. */
  void publish(int partitions) {
    Map<String, Published> published = readUsable();
    Map<String, Published> missing = new LinkedHashMap<>();
    if (published.isEmpty() || restoring) {
      // A new installation has no older instance. This record goes first, so that a service which
      // starts at the same moment sees either nothing or the finished format.
      missing.putAll(finished());
    }
    Published first = published.get(PARTITIONS);
    if (first == null || !first.json().matches("[0-9]{1,9}")) {
      missing.put(PARTITIONS, new Published(Integer.toString(partitions), outside, null));
    } else if (Integer.parseInt(first.json()) != partitions) {
      throw new BadInputException(
          TopicPlan.repartitioned(
              kafka.named(Topics.ORDERS), Integer.parseInt(first.json()), partitions));
    }
    ours()
        .forEach(
            (id, entry) -> {
              Published known = published.get(id.toString());
              if (known == null) {
                missing.put(id.toString(), new Published(entry.json(), outside, entry.topic()));
              } else if (!same(known.json(), entry.json())) {
                throw otherSchema(id);
              }
            });
    if (!missing.isEmpty()) {
      write(missing);
    }
  }

  /** For a reader, which publishes nothing: refuses to go on if it would misread the records. */
  void requireReadable() {
    readUsable()
        .forEach(
            (key, published) -> {
              if (outside && key.matches("[0-9]{1,9}")) {
                int id = Integer.parseInt(key);
                if (published.schema().filter(theirs -> !theirs.equals(schemaOf(id))).isPresent()) {
                  throw otherSchema(id);
                }
              }
            });
  }

  private static BadInputException otherSchema(int id) {
    return new BadInputException(
        "The events in Kafka use the id %d for another schema than this service would. Use the registry.url and the release that they were written with."
            .formatted(id));
  }

  Set<String> keys() {
    return read(Duration.ofMinutes(1)).keySet();
  }

  /** The same, unless this process must keep off the topics. */
  Set<String> keysIfUsable() {
    return readUsable().keySet();
  }

  /** Refuses half of another process's restore, and ids that this one would misread. */
  private Map<String, Published> readUsable() {
    Map<String, Published> published = read(Duration.ofMinutes(1));
    if (published.containsKey(RestoreTarget.KEY) && !restoring) {
      throw RestoreTarget.unfinished(kafka);
    }
    if (published.values().stream().anyMatch(schema -> schema.outside() != outside)) {
      throw new BadInputException(
          outside
              ? "The events in Kafka carry Roundtrip's own schema ids, which an outside registry would misread. Unset registry.url. To change the registry, back up without it, and restore with it under another topics.prefix."
              : "The events in Kafka carry an outside registry's schema ids. Set registry.url to it.");
    }
    return published;
  }

  /** Lets this process, and no other, work on the topics while they are being restored. */
  void admitRestore() {
    restoring = true;
  }

  Optional<String> note(String key) {
    return Optional.ofNullable(read(Duration.ofMinutes(1)).get(key)).map(Published::json);
  }

  /** The record that sets a note, or with null removes it. */
  ProducerRecord<String, byte[]> noteRecord(String key, byte @Nullable [] json) {
    return new ProducerRecord<>(
        kafka.named(Topics.SCHEMAS), 0, key, json, headersOf(new Published("", outside, null)));
  }

  /** Whether records that were written with this schema elsewhere can be given an id here. */
  boolean canAdopt(Topic<?> topic, Schema schema) {
    return outside || released(topic, schema).isPresent();
  }

  /** The id that they are given. An outside registry learns the schema, and so does the topic. */
  int adopt(Topic<?> topic, Schema schema) {
    if (!(source instanceof OutsideRegistry registry)) {
      return released(topic, schema).orElseThrow().id();
    }
    int id = registry.idOf(topic, schema);
    write(Map.of(Integer.toString(id), new Published(schema.toString(), true, topic.name())));
    return id;
  }

  private static Optional<Entry> released(Topic<?> topic, Schema schema) {
    return ReleasedSchemas.ALL.stream()
        .filter(entry -> entry.topic().equals(topic.name()) && entry.schema().equals(schema))
        .findFirst();
  }

  void recordFinished() {
    write(finished());
  }

  private Map<String, Published> finished() {
    return Map.of(
        FinishedFormat.keyOf(Formats.CURRENT), new Published("{\"finished\":true}", outside, null));
  }

  private Map<Integer, Entry> ours() {
    Map<Integer, Entry> ours = new TreeMap<>();
    if (outside) {
      Topics.ALL.forEach(
          topic ->
              ours.put(
                  idOf(topic),
                  new Entry(idOf(topic), topic.name(), topic.codec().schema().toString())));
    } else {
      ReleasedSchemas.ALL.forEach(entry -> ours.put(entry.id(), entry));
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
    if (!outside && id > 0 && id <= ReleasedSchemas.ALL.size()) {
      return source.schemaOf(id);
    }
    try {
      return outside ? fromOutside(id) : fromTopic(id);
    } catch (UnknownSchemaException e) {
      if (kafka.settings().list("topics.corrupt-schema-ids").contains(Integer.toString(id))) {
        throw new CorruptRecordException(
            "schema " + id + " is listed in topics.corrupt-schema-ids");
      }
      throw e;
    }
  }

  @Override
  public boolean isNewer(int id, Schema schema) {
    return source.isNewer(id, schema);
  }

  /** A registry that has lost a schema, or lags, must not turn its events into dead letters. */
  private Schema fromOutside(int id) {
    try {
      return source.schemaOf(id);
    } catch (CorruptRecordException notThere) {
      return fromTopic(id);
    }
  }

  /**
   * A release publishes before it writes, and this reads to the topic's end after the record was
   * seen. So an id that is missing now was missing then. Remembering the answer would break that.
   */
  private Schema fromTopic(int id) {
    try {
      return Optional.ofNullable(read(PATIENCE).get(Integer.toString(id)))
          .flatMap(Published::schema)
          .orElseThrow(() -> new CorruptRecordException("no release has published schema " + id));
    } catch (KafkaException e) {
      throw new UnknownSchemaException(id, "cannot be looked up: " + e.getMessage());
    }
  }

  /** While Kafka is away, they are those that were last seen. */
  List<Entry> ofAllReleases() {
    if (!outside) {
      try {
        ofAllReleases =
            Stream.concat(
                    ReleasedSchemas.ALL.stream(),
                    read(PATIENCE).entrySet().stream()
                        .filter(each -> each.getKey().matches("[0-9]{1,9}"))
                        .flatMap(each -> newer(Integer.parseInt(each.getKey()), each.getValue())))
                .sorted(Comparator.comparingInt(Entry::id))
                .toList();
      } catch (KafkaException e) {
        LOG.warn("A newer release's schemas cannot be looked up: {}", e.getMessage());
      }
    }
    return ofAllReleases;
  }

  private static Stream<Entry> newer(int id, Published published) {
    return id <= ReleasedSchemas.ALL.size()
        ? Stream.empty()
        : published.schema().stream()
            .flatMap(published::topics)
            .map(topic -> new Entry(id, topic, published.json()));
  }

  private Map<String, Published> read(Duration patience) {
    TopicPartition topic = new TopicPartition(kafka.named(Topics.SCHEMAS), 0);
    Map<String, Published> published = new HashMap<>();
    Instant giveUp = SteadyClock.now().plus(patience);
    // Closing a consumer waits for its last fetch.
    try (var reader = kafka.reader(Map.of("fetch.max.wait.ms", 10))) {
      reader.assign(List.of(topic));
      long end = requireNonNull(reader.endOffsets(List.of(topic), patience).get(topic));
      while (reader.position(topic, patience) < end) {
        if (SteadyClock.now().isAfter(giveUp)) {
          throw new TimeoutException(topic.topic() + " could not be read in time");
        }
        for (ConsumerRecord<String, byte[]> record : reader.poll(Duration.ofMillis(200))) {
          if (record.value() == null && RestoreTarget.KEY.equals(record.key())) {
            published.remove(record.key());
          } else if (record.value() != null && record.key() != null) {
            boolean marked = record.headers().lastHeader(OUTSIDE.key()) != null;
            Header of = record.headers().lastHeader(TOPIC);
            published.put(
                record.key(),
                new Published(
                    new String(record.value(), UTF_8),
                    marked,
                    of == null || of.value() == null ? null : new String(of.value(), UTF_8)));
          }
        }
      }
    }
    return published;
  }

  private void write(Map<String, Published> schemas) {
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
                              schema.getValue().json().getBytes(UTF_8),
                              headersOf(schema.getValue()))))
              .toList();
      for (var each : sent) {
        each.get();
      }
    } catch (InterruptedException | ExecutionException e) {
      throw new KafkaException("The schemas could not be published", e);
    }
  }

  private static List<Header> headersOf(Published record) {
    List<Header> headers = new ArrayList<>(record.outside() ? List.of(OUTSIDE) : List.of());
    if (record.topic() != null) {
      headers.add(new RecordHeader(TOPIC, record.topic().getBytes(UTF_8)));
    }
    return headers;
  }
}
