package dev.roundtrip.audit;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.audit.words.Phrase;
import dev.roundtrip.base.Period;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An unreadable record that a person has found to be no event.
 *
 * @param by who put that on record, and {@code time} when; absent if it holds for one audit only
 */
public record DisregardedRecord(
    String topic, int partition, long offset, @Nullable String by, @Nullable Instant time) {
  static DisregardedRecord onRequest(Position position) {
    return new DisregardedRecord(
        position.topic(), position.partition(), position.offset(), null, null);
  }

  DisregardedRecord foundAt(Position position) {
    return new DisregardedRecord(
        position.topic(), position.partition(), position.offset(), by, time);
  }

  @JsonIgnore
  public Position position() {
    return new Position(topic, partition, offset);
  }

  /** With its time in the period's zone. */
  public Phrase phrase(Period period) {
    return by == null || time == null
        ? Phrase.of("disregardedOnce", position())
        : Phrase.of("disregarded", position(), by, period.local(time));
  }
}
