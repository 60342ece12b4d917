package dev.roundtrip.audit.topics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.log.Decoder;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.audit.log.Scanner;
import dev.roundtrip.audit.log.Span;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.Retention;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.FoundRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;

/** The records that services could not read. Their bytes are never shown: they may be anything. */
public final class DeadLetters {
  /** Marks a note that the letter with the same origin has been sent again. */
  private static final String RESENT = "resent";

  private final Cluster cluster;
  private final String topic;

  public DeadLetters(Cluster cluster) {
    this.cluster = cluster;
    this.topic = cluster.kafka().named(Topics.DEAD_LETTERS);
  }

  /** Oldest first, one for each record however many services reported it. */
  public List<DeadLetter> list() {
    Map<Position, DeadLetter> letters = new LinkedHashMap<>();
    read(
        UnaryOperator.identity(),
        report ->
            originOf(report)
                .ifPresent(
                    origin -> letters.merge(origin, letter(origin, report), DeadLetters::joined)));
    return List.copyOf(letters.values());
  }

  /**
   * Writes the record to its topic again, once. That helps only if it has become readable, as when
   * its schema has since been published; anything else is refused.
   *
   * @return where the new record is
   */
  public Position resend(long number) {
    DeadLetter letter =
        list().stream()
            .filter(each -> each.number() == number)
            .findFirst()
            .orElseThrow(() -> new BadInputException("There is no dead letter " + number + "."));
    if (letter.resent() != null) {
      throw refusal(letter, "was already sent again, to " + letter.resent());
    }
    List<ConsumerRecord<String, byte[]>> reports = new ArrayList<>();
    read(span -> span.from(number).until(number + 1), reports::add);
    ConsumerRecord<String, byte[]> report = reports.get(0);
    requireReadable(letter, report);
    try (var writer = cluster.kafka().writer()) {
      Position origin = letter.origin();
      var sent =
          cluster.await(
              writer.send(
                  new ProducerRecord<>(
                      origin.topic(), origin.partition(), report.key(), report.value())));
      Position copy = new Position(sent.topic(), sent.partition(), sent.offset());
      var note = new ProducerRecord<>(topic, null, report.key(), new byte[0], report.headers());
      note.headers().add(RESENT, copy.toString().getBytes(UTF_8));
      cluster.await(writer.send(note));
      return copy;
    }
  }

  private void requireReadable(DeadLetter letter, ConsumerRecord<String, byte[]> report) {
    Topic<?> source =
        Topics.ALL.stream()
            .filter(each -> cluster.kafka().named(each).equals(letter.origin().topic()))
            .findFirst()
            .orElseThrow(() -> refusal(letter, "is from a topic that this release does not know"));
    if (source.retention() == Retention.ERASABLE) {
      throw refusal(letter, "only points to its record, which may hold personal data");
    }
    if (!header(report, FoundRecord.OMITTED_BYTES).isEmpty()) {
      throw refusal(letter, "only points to its record, which is too large to copy");
    }
    try {
      new Decoder(cluster.kafka().registry()).decode(source, report.value());
    } catch (CorruptRecordException e) {
      throw refusal(letter, "would only come back: " + e.getMessage());
    }
  }

  private static BadInputException refusal(DeadLetter letter, String why) {
    return new BadInputException(
        "Dead letter %d %s. Nothing was sent.".formatted(letter.number(), why));
  }

  private void read(UnaryOperator<Span> part, Consumer<ConsumerRecord<String, byte[]>> reader) {
    if (cluster.topics().contains(topic)) {
      try (Scanner scanner = new Scanner(cluster)) {
        scanner.read(cluster.spans(List.of(topic)).stream().map(part).toList(), reader);
      }
    }
  }

  /** Nothing for a record that no service wrote. */
  private static Optional<Position> originOf(ConsumerRecord<String, byte[]> report) {
    try {
      return Optional.of(
          new Position(
              header(report, "topic"),
              Integer.parseInt(header(report, "partition")),
              Long.parseLong(header(report, "offset"))));
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  private static DeadLetter letter(Position origin, ConsumerRecord<String, byte[]> report) {
    String resent = header(report, RESENT);
    return new DeadLetter(
        report.offset(),
        Instant.ofEpochMilli(report.timestamp()),
        origin,
        report.key(),
        header(report, "error"),
        List.of(header(report, "reader")),
        Math.max(0, report.serializedValueSize()),
        resent.isEmpty() ? null : resent);
  }

  private static DeadLetter joined(DeadLetter first, DeadLetter next) {
    List<String> readers =
        Stream.concat(first.readers().stream(), next.readers().stream())
            .distinct()
            .sorted()
            .toList();
    return new DeadLetter(
        first.number(),
        first.time(),
        first.origin(),
        first.key(),
        first.error(),
        readers,
        first.bytes(),
        next.resent() != null ? next.resent() : first.resent());
  }

  private static String header(ConsumerRecord<String, byte[]> record, String name) {
    Header header = record.headers().lastHeader(name);
    return header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
  }
}
