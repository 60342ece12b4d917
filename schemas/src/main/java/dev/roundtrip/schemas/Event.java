package dev.roundtrip.schemas;

import java.time.Instant;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * One thing that happened to one order.
 *
 * @param sequence counts the events of its {@link #series}, from 1, without gaps
 * @param trouble a short code for what keeps the step in doubt, undoing or stuck
 * @param addressedTo the one step that a request is meant for
 * @param cause why the order began to unwind, once it has
 * @param body the event's own fields; absent when read through {@link Topics#envelopesOf}
 */
public record Event(
    String orderId,
    String step,
    int sequence,
    @Nullable String causeId,
    Instant time,
    String type,
    Signal signal,
    Standing standing,
    @Nullable String trouble,
    @Nullable String addressedTo,
    Route route,
    @Nullable Failure cause,
    Context context,
    @Nullable IndexedRecord body) {

  public static String id(String orderId, String series, int sequence) {
    return orderId + '/' + series + '/' + sequence;
  }

  public String id() {
    return id(orderId, series(), sequence);
  }

  /** The step's name, and after a dot the number of any part or share that has its own series. */
  public String series() {
    return context.seriesOf(step);
  }

  /** What it is about, unless that is the checkout. */
  public @Nullable Part part() {
    return context.part();
  }

  public Event in(Context other) {
    return with(other, body);
  }

  public Event withBody(IndexedRecord other) {
    return with(context, other);
  }

  private Event with(Context context, @Nullable IndexedRecord body) {
    return new Event(
        orderId,
        step,
        sequence,
        causeId,
        time,
        type,
        signal,
        standing,
        trouble,
        addressedTo,
        route,
        cause,
        context,
        body);
  }

  /** Works without the body, unlike {@code instanceof}. */
  public boolean is(Class<? extends SpecificRecord> kind) {
    return type.equals(kind.getSimpleName());
  }
}
