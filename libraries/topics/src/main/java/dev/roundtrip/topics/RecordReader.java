package dev.roundtrip.topics;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.UnknownSchemaException;
import dev.roundtrip.schemas.WireFormat;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a service does with each record of any topic. It reads the record; or waits, because a newer
 * release may have written it and to skip it could lose a refund; or sends a dead letter, because
 * no release could have.
 */
public final class RecordReader {
  private static final Logger LOG = LoggerFactory.getLogger(RecordReader.class);
  private static final Duration BETWEEN_TRIES = Duration.ofSeconds(1);

  private final Kafka kafka;
  private final String name;
  private final Consumer<ProducerRecord<String, byte[]>> deadLetters;
  private final Consumer<@Nullable String> waitingFor;
  private final BooleanSupplier stopping;

  /**
   * A reader for one thread.
   *
   * @param name signs its dead letters
   * @param waitingFor is told why it waits, and null when it goes on
   */
  public RecordReader(
      Kafka kafka,
      String name,
      Consumer<ProducerRecord<String, byte[]>> deadLetters,
      Consumer<@Nullable String> waitingFor,
      BooleanSupplier stopping) {
    this.kafka = kafka;
    this.name = name;
    this.deadLetters = deadLetters;
    this.waitingFor = waitingFor;
    this.stopping = stopping;
  }

  /**
   * The record's value, or nothing if it got a dead letter.
   *
   * @throws UnknownSchemaException if the service stops while it waits
   */
  public <V> Optional<V> read(WireFormat<V> format, FoundRecord record) {
    boolean waiting = false;
    try {
      while (true) {
        try {
          return Optional.of(format.decode(requireNonNullElse(record.value(), new byte[0])));
        } catch (CorruptRecordException e) {
          reject(record, requireNonNull(e.getMessage()));
          return Optional.empty();
        } catch (UnknownSchemaException e) {
          if (stopping.getAsBoolean()) {
            throw e;
          }
          if (!waiting) {
            LOG.warn("{} is waiting at {}: {}", name, record, e.getMessage());
          }
          waiting = true;
          waitingFor.accept(e.getMessage());
          LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
        }
      }
    } finally {
      if (waiting) {
        waitingFor.accept(null);
      }
    }
  }

  /** Sends a dead letter. The reason must not quote the record. */
  public void reject(FoundRecord record, String why) {
    LOG.warn("{} sent the record at {} to the dead letters: {}", name, record, why);
    deadLetters.accept(record.deadLetter(kafka.named(Topics.DEAD_LETTERS), name, why));
  }
}
