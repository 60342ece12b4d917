package dev.roundtrip.order.rules;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * One event in an order's timeline. Each order stores about ten, so they are stored as arrays: add
 * fields only at the end.
 *
 * @param causeSequence with {@code causeStep}, names the causing event; 0 for the order's first
 * @param by who asked, for an event that a caller asked for
 * @param note the reference and note of a settlement
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
public record TimelineEntry(
    String step,
    int sequence,
    String causeStep,
    int causeSequence,
    Instant time,
    String type,
    Signal signal,
    Standing standing,
    @Nullable String trouble,
    @Nullable String addressedTo,
    @Nullable String by,
    @Nullable String note) {

  static TimelineEntry of(Event event, @Nullable String by, @Nullable String note) {
    String causeId = event.causeId();
    int slash = causeId == null ? 0 : causeId.lastIndexOf('/');
    return new TimelineEntry(
        event.step(),
        event.sequence(),
        causeId == null ? "" : causeId.substring(event.orderId().length() + 1, slash),
        causeId == null ? 0 : Integer.parseInt(causeId, slash + 1, causeId.length(), 10),
        event.time(),
        event.type(),
        event.signal(),
        event.standing(),
        event.trouble(),
        event.addressedTo(),
        by,
        note);
  }

  public boolean is(Class<? extends SpecificRecord> kind) {
    return type.equals(kind.getSimpleName());
  }

  public boolean named(String otherStep, int otherSequence) {
    return sequence == otherSequence && step.equals(otherStep);
  }
}
