package dev.roundtrip.order.rules;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.LateChargeFound;
import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.avro.Refunded;
import dev.roundtrip.avro.ShipmentCancelSettled;
import dev.roundtrip.avro.ShipmentCancelled;
import dev.roundtrip.avro.ShippingFailed;
import dev.roundtrip.avro.StockCovered;
import dev.roundtrip.avro.StockShort;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * One event in an order's timeline. Each order stores about ten, so they are stored as arrays: add
 * fields only at the end.
 *
 * @param step the name of its series, which in the checkout is that of its step
 * @param causeSequence with {@code causeStep}, names the causing event; 0 for the order's first
 * @param by who asked, for an event that a caller asked for
 * @param note the reference of a refund, a recorded payment or a settlement, and after a colon
 *     {@link #IN_DETAILS} if it has a note. Format 1 has the note itself there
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

  /** Stands for a person's words wherever they would be kept for ever. */
  static final String IN_DETAILS = "(kept with the order's details)";

  static final String BEFORE_NOTE = ": ";

  private static final Pattern NUMBERED_SERIES =
      Pattern.compile("(inventory|payment|shipping)\\.[0-9]+");

  static TimelineEntry of(Event event, @Nullable String by, @Nullable String note) {
    String causeId = event.causeId();
    int slash = causeId == null ? 0 : causeId.lastIndexOf('/');
    return new TimelineEntry(
        event.series(),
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

  /** A step's event. An order can be refunded again, so each refund keeps its own id. */
  static TimelineEntry heard(Event event) {
    return of(
        event,
        null,
        event.is(Refunded.class) ? event.context().references().get(Context.REFUND_ID) : null);
  }

  /** Whether a revision of the details was written with this event, to keep its note. */
  public boolean keepsNote() {
    return note != null && note.endsWith(BEFORE_NOTE + IN_DETAILS);
  }

  /** The name of its note among the details' texts. */
  static String noteName(int sequence) {
    return "note/" + sequence;
  }

  /** As a person reads it: with the note that the details keep for it. */
  public TimelineEntry withNoteFrom(Optional<Details> details) {
    return details
        .filter(kept -> keepsNote())
        .map(kept -> kept.texts().get(noteName(sequence)))
        .map(text -> withNote(requireNonNull(note).replace(IN_DETAILS, text)))
        .orElse(this);
  }

  /** With the settlement's reference alone. */
  TimelineEntry withoutNote() {
    return note != null && note.contains(BEFORE_NOTE)
        ? withNote(note.substring(0, note.indexOf(BEFORE_NOTE)))
        : this;
  }

  TimelineEntry withNote(@Nullable String other) {
    return new TimelineEntry(
        step,
        sequence,
        causeStep,
        causeSequence,
        time,
        type,
        signal,
        standing,
        trouble,
        addressedTo,
        by,
        other);
  }

  public boolean is(Class<? extends SpecificRecord> kind) {
    return type.equals(kind.getSimpleName());
  }

  boolean reportsCharge() {
    return is(Charged.class) || is(LateChargeFound.class);
  }

  boolean reportsRefund() {
    return is(Refunded.class) || is(RefundSettled.class);
  }

  boolean endsLabel() {
    return is(ShipmentCancelled.class)
        || is(ShipmentCancelSettled.class)
        || is(ShippingFailed.class);
  }

  boolean aboutShortage() {
    return is(StockShort.class) || is(StockCovered.class);
  }

  /** The step that wrote it, whatever the series. */
  public String writer() {
    Matcher numbered = NUMBERED_SERIES.matcher(step);
    return numbered.matches() ? numbered.group(1) : step;
  }

  public boolean named(String otherStep, int otherSequence) {
    return sequence == otherSequence && step.equals(otherStep);
  }
}
