package dev.roundtrip.topics;

import static dev.roundtrip.topics.AdminCalls.join;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/**
 * The topics that a restore fills. Until it has finished, a note on the schemas topic keeps every
 * service from starting.
 *
 * <p>The note counts the records that have been copied, and is committed with them. A restore that
 * is run again fences the one before it, and goes on from that count.
 */
public final class RestoreTarget implements AutoCloseable {
  static final String KEY = "restore";

  private static final int MAX_RECORDS_PER_TRANSACTION = 200_000;
  private static final Duration MAX_TRANSACTION = Duration.ofSeconds(5);
  private static final Duration MAX_UNREADABLE = Duration.ofSeconds(30);
  private static final Duration RECHECK = Duration.ofMillis(20);

  /** Junk that was compressed can be larger than any record that a release writes. */
  private static final int BUFFER_BYTES = 8 * Kafka.MAX_RECORD_BYTES;

  private record Note(String backup, int partitions, long copied) {}

  private final Kafka kafka;
  private final KafkaProducer<String, byte[]> producer;
  private final String backup;
  private final int partitions;
  private long copied;
  private int uncommitted;
  private long begunAtMillis;

  private RestoreTarget(Kafka kafka, String backup, int partitions) {
    this.kafka = kafka;
    this.backup = backup;
    this.partitions = partitions;
    Map<String, Object> config = kafka.clientConfig();
    config.putIfAbsent("compression.type", "lz4");
    config.put("batch.size", 256 * 1024);
    config.put("linger.ms", 50);
    config.put("acks", "all");
    config.put("max.request.size", BUFFER_BYTES);
    config.put("buffer.memory", BUFFER_BYTES);
    config.put("transactional.id", kafka.named(KEY));
    config.remove("transaction.timeout.ms");
    producer = new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer());
  }

  /**
   * Makes the topics that are missing, and keeps services off them. From now on this {@code kafka}
   * alone may work on them.
   *
   * @param backup the digest of what is to be restored
   * @throws BadInputException if they hold anything but the start of this same restore
   */
  public static RestoreTarget claim(Kafka kafka, String backup, int partitionsIfNew) {
    kafka.published().admitRestore();
    try (Admin admin = kafka.admin()) {
      Set<String> existing = join(admin.listTopics().names());
      Optional<Note> begun = existing.contains(schemas(kafka)) ? note(kafka) : Optional.empty();
      if (begun.isPresent()) {
        requireSame(kafka, begun.get(), backup);
      } else {
        requireEmpty(kafka, admin, existing);
      }
    }
    RestoreTarget target =
        new RestoreTarget(kafka, backup, new TopicSetup(kafka).prepareShared(partitionsIfNew));
    try {
      target.begin();
      return target;
    } catch (RuntimeException e) {
      target.close();
      throw e;
    }
  }

  /** Whether records that were written with this schema can be restored there. */
  public static boolean accepts(Kafka kafka, Topic<?> topic, Schema schema) {
    return kafka.published().canAdopt(topic, schema);
  }

  static BadInputException unfinished(Kafka kafka) {
    return new BadInputException(
        "The topics under \"%s\" hold a restore that has not finished. Wait for it, or run the same roundtrip restore again, which goes on where it stopped."
            .formatted(kafka.named("")));
  }

  private static Optional<Note> note(Kafka kafka) {
    return kafka.published().note(KEY).map(json -> Json.read(json.getBytes(UTF_8), Note.class));
  }

  private static String schemas(Kafka kafka) {
    return kafka.named(Topics.SCHEMAS);
  }

  private static void requireSame(Kafka kafka, Note begun, String backup) {
    boolean samePartitions =
        !kafka.settings().isSet("topics.partitions")
            || kafka.settings().count("topics.partitions") == begun.partitions();
    if (!begun.backup().equals(backup) || !samePartitions) {
      throw new BadInputException(
          "The topics under \"%s\" hold half of another restore: of the backup with the digest %s, with --partitions %d. Run that one again, or choose another topics.prefix. Nothing was written."
              .formatted(kafka.named(""), begun.backup(), begun.partitions()));
    }
  }

  private static void requireEmpty(Kafka kafka, Admin admin, Set<String> existing) {
    Pattern changelog = Pattern.compile(Pattern.quote(kafka.named("")) + "[^.]+-changelog");
    List<String> shared =
        Stream.concat(Topics.ALL.stream().map(Topic::name), Stream.of(Topics.DEAD_LETTERS))
            .map(kafka::named)
            .toList();
    List<String> ours =
        existing.stream()
            .filter(name -> shared.contains(name) || changelog.matcher(name).matches())
            .toList();
    var partitions =
        join(admin.describeTopics(ours).allTopicNames()).values().stream()
            .flatMap(topic -> AdminCalls.partitionsOf(topic).stream())
            .toList();
    Set<String> used = new TreeSet<>();
    AdminCalls.ends(admin, partitions, IsolationLevel.READ_UNCOMMITTED)
        .forEach(
            (partition, end) -> {
              if (end > 0) {
                used.add(partition.topic());
              }
            });
    // Its offsets would also count a first note that was aborted.
    if (existing.contains(schemas(kafka)) && !kafka.published().keys().isEmpty()) {
      used.add(schemas(kafka));
    }
    if (!used.isEmpty()) {
      throw inUse(used);
    }
  }

  private static BadInputException inUse(Set<String> topics) {
    return new BadInputException(
        "A restore needs empty topics, on which no service has started, and these hold records: %s. Choose another topics.prefix. Nothing was written."
            .formatted(String.join(", ", topics)));
  }

  private void begin() {
    producer.initTransactions();
    // Only now is the count final: the run before this one may have been alive until it was fenced.
    Optional<Note> begun = note(kafka);
    if (begun.isPresent()) {
      requireSame(kafka, begun.get(), backup);
      copied = begun.get().copied();
      return;
    }
    publish(new Note(backup, partitions, 0));
    // A service writes its schemas and then looks for the note, so one of the two sees the other.
    if (!Set.of(KEY).containsAll(kafka.published().keys())) {
      finish();
      throw inUse(Set.of(schemas(kafka)));
    }
  }

  public int partitions() {
    return partitions;
  }

  /** How many records have been given to {@link #copy}, by this run and those before it. */
  public long copied() {
    return copied;
  }

  /** The id that records with this schema have here. Ask for each topic's oldest schema first. */
  public int idOf(Topic<?> topic, Schema schema) {
    return kafka.published().adopt(topic, schema);
  }

  /** Writes the next record. Every run must give the same records in the same order. */
  @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if the record has.
  public void copy(Topic<?> topic, int partition, long timestamp, String key, byte[] value) {
    if (uncommitted++ == 0) {
      producer.beginTransaction();
      begunAtMillis = SteadyClock.SYSTEM.millis();
    }
    producer.send(new ProducerRecord<>(kafka.named(topic), partition, timestamp, key, value));
    copied++;
    if (uncommitted == MAX_RECORDS_PER_TRANSACTION
        || SteadyClock.SYSTEM.millis() - begunAtMillis > MAX_TRANSACTION.toMillis()) {
      commitCopies();
    }
  }

  /** Returns once all that has been copied can be read. */
  public void flush() {
    if (uncommitted > 0) {
      commitCopies();
    }
    // Kafka begins a producer's transaction only when the one before shows on all its partitions.
    publish(new Note(backup, partitions, copied));
  }

  /** Lets the services start. */
  public void finish() {
    publish(null);
  }

  private void commitCopies() {
    commit(new Note(backup, partitions, copied));
    uncommitted = 0;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if the record has.
  private void commit(@Nullable Note note) {
    producer.send(kafka.published().noteRecord(KEY, note == null ? null : Json.bytes(note)));
    producer.commitTransaction();
  }

  /** Commits a note alone, and waits for the moment that it takes to become readable. */
  private void publish(@Nullable Note note) {
    producer.beginTransaction();
    commit(note);
    Instant giveUp = SteadyClock.now().plus(MAX_UNREADABLE);
    while (!note(kafka).equals(Optional.ofNullable(note))) {
      if (SteadyClock.now().isAfter(giveUp)) {
        throw new TimeoutException(schemas(kafka) + " does not show what was committed");
      }
      LockSupport.parkNanos(RECHECK.toNanos());
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
