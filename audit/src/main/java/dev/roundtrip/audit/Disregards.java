package dev.roundtrip.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.log.Cut;
import dev.roundtrip.audit.log.Decoder;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.audit.log.Scanner;
import dev.roundtrip.audit.log.Span;
import dev.roundtrip.avro.Memo;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.base.Texts;
import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * The unreadable records that people have found to be no events, on record as memos. Each is known
 * by its topic and its bytes, because a restore gives it another partition and offset.
 */
public final class Disregards {
  private static final String KEY = "audit/disregarded/";

  private final Cluster cluster;
  private final Decoder decoder;
  private @Nullable Map<String, DisregardedRecord> recorded;

  public Disregards(Cluster cluster) {
    this.cluster = cluster;
    this.decoder = new Decoder(cluster.kafka().registry());
  }

  /** The topic's name has no prefix here, since a restore may change that too. */
  static String fingerprint(Topic<?> topic, long keyHash, byte[] value) {
    return Texts.digest(topic.name() + "/" + keyHash + "/" + new String(value, ISO_8859_1));
  }

  /** Asks Kafka the first time, so an audit that meets no such record never does. */
  synchronized Optional<DisregardedRecord> find(String fingerprint) {
    if (recorded == null) {
      recorded = readMemos();
    }
    return Optional.ofNullable(recorded.get(KEY + fingerprint));
  }

  private Map<String, DisregardedRecord> readMemos() {
    Map<String, DisregardedRecord> found = new HashMap<>();
    if (!hasMemos()) {
      return found;
    }
    try (Scanner scanner = new Scanner(cluster)) {
      scanner.read(
          cluster.spans(List.of(cluster.kafka().named(Topics.MEMOS))),
          record -> {
            if (String.valueOf(record.key()).startsWith(KEY)) {
              found.compute(record.key(), (key, earlier) -> decisionIn(record.value()));
            }
          });
    }
    return found;
  }

  /** A memo that cannot be read excuses nothing. */
  private @Nullable DisregardedRecord decisionIn(byte @Nullable [] memo) {
    try {
      return Json.read(
          decoder.decode(Topics.MEMOS, memo).getValue().getBytes(UTF_8), DisregardedRecord.class);
    } catch (CorruptRecordException | UncheckedIOException e) {
      return null;
    }
  }

  private boolean hasMemos() {
    return cluster.topics().contains(cluster.kafka().named(Topics.MEMOS));
  }

  /**
   * Has every later audit pass over the record. If somebody has done so already, theirs stands.
   *
   * @param place as a finding gives it, such as {@code roundtrip.orders-0@42}
   * @throws BadInputException if there is no unreadable record there
   */
  public synchronized DisregardedRecord add(String place, String by) {
    Position position =
        Position.parse(place)
            .orElseThrow(() -> refusal(place, "is not of the form TOPIC-N@OFFSET"));
    String fingerprint = fingerprintAt(position);
    Optional<DisregardedRecord> earlier = find(fingerprint);
    if (earlier.isPresent()) {
      return earlier.get().foundAt(position);
    }
    DisregardedRecord decision =
        new DisregardedRecord(
            position.topic(), position.partition(), position.offset(), by, SteadyClock.now());
    if (!hasMemos()) {
      throw new BadInputException(
          "Kafka has no topic for this decision until a service of this release has run. Until then, audit with --disregard. Nothing was recorded.");
    }
    Kafka kafka = cluster.kafka();
    byte[] memo =
        kafka.format(Topics.MEMOS).encode(new Memo(new String(Json.bytes(decision), UTF_8)));
    try (var writer = kafka.writer()) {
      cluster.await(
          writer.send(new ProducerRecord<>(kafka.named(Topics.MEMOS), KEY + fingerprint, memo)));
    }
    recorded = null;
    return decision;
  }

  private String fingerprintAt(Position position) {
    Topic<?> topic =
        Cut.TOPICS.stream()
            .filter(each -> cluster.kafka().named(each).equals(position.topic()))
            .findFirst()
            .orElseThrow(() -> refusal(position, "is in no topic that an audit reads"));
    ConsumerRecord<String, byte[]> record = recordAt(position);
    byte[] value = requireNonNullElse(record.value(), new byte[0]);
    if (readable(topic, record.key(), value)) {
      throw refusal(position, "can be read, so it counts");
    }
    return fingerprint(topic, Objects.hashCode(record.key()), value);
  }

  private ConsumerRecord<String, byte[]> recordAt(Position position) {
    List<Span> place =
        cluster.spans(List.of(position.topic())).stream()
            .filter(span -> span.partition().partition() == position.partition())
            .map(span -> span.from(position.offset()).until(position.offset() + 1))
            .toList();
    List<ConsumerRecord<String, byte[]>> found = new ArrayList<>();
    try (Scanner scanner = new Scanner(cluster)) {
      scanner.read(place, found::add);
    }
    return found.stream().findFirst().orElseThrow(() -> refusal(position, "holds no record"));
  }

  private boolean readable(Topic<?> topic, @Nullable String key, byte[] value) {
    try {
      Object content = decoder.decode(topic, value);
      return !(content instanceof Event event) || event.orderId().equals(key);
    } catch (CorruptRecordException e) {
      return false;
    }
  }

  private static BadInputException refusal(Object place, String why) {
    return new BadInputException(
        "%s %s. Give the place of an unreadable-record finding. Nothing was recorded."
            .formatted(place, why));
  }
}
