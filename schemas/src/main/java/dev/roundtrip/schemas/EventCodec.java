package dev.roundtrip.schemas;

import dev.roundtrip.avro.Envelope;
import dev.roundtrip.avro.FirstCause;
import dev.roundtrip.avro.OrderContext;
import dev.roundtrip.avro.OrderPart;
import dev.roundtrip.avro.OrderTerms;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/**
 * The record of one event topic: the fields of {@link Envelope}, then a union of that topic's
 * events. Composing it here keeps the five topics' envelopes from drifting apart.
 */
final class EventCodec implements Codec<Event> {
  private static final Schema ENVELOPE = Envelope.getClassSchema();
  private static final int BODY = ENVELOPE.getFields().size();

  private final String name;
  private final List<Schema> events;
  private final boolean readsBodies;
  private final Schema schema;

  private EventCodec(String name, List<Schema> events, boolean readsBodies) {
    this.name = name;
    this.events = events;
    this.readsBodies = readsBodies;
    this.schema = envelopeOf(events);
  }

  static EventCodec of(String name, Schema... events) {
    return new EventCodec(name, List.of(events), true);
  }

  EventCodec withoutBodies() {
    return new EventCodec(name, events, false);
  }

  @Override
  public Schema schema() {
    return schema;
  }

  /**
   * Events that only a newer release knows are read as it wrote them, so they can be passed over.
   */
  @Override
  public Schema readerFor(Schema writer) {
    Map<String, Schema> all = new LinkedHashMap<>();
    if (readsBodies) {
      writer
          .getField("event")
          .schema()
          .getTypes()
          .forEach(theirs -> all.put(theirs.getName(), theirs));
      events.forEach(ours -> all.put(ours.getName(), ours));
    }
    return envelopeOf(List.copyOf(all.values()));
  }

  private Schema envelopeOf(List<Schema> union) {
    List<Schema.Field> fields = new ArrayList<>();
    ENVELOPE.getFields().forEach(field -> fields.add(new Schema.Field(field, field.schema())));
    if (!union.isEmpty()) {
      fields.add(new Schema.Field("event", Schema.createUnion(union)));
    }
    return Schema.createRecord(name, null, ENVELOPE.getNamespace(), false, fields);
  }

  @Override
  public IndexedRecord toAvro(Event event) {
    Failure cause = event.cause();
    Context context = event.context();
    Envelope envelope =
        new Envelope(
            event.id(),
            event.causeId(),
            event.orderId(),
            event.step(),
            event.sequence(),
            event.time(),
            event.type(),
            event.signal().name(),
            event.standing().name(),
            event.trouble(),
            event.addressedTo(),
            event.route().steps(),
            cause == null ? null : new FirstCause(cause.step(), cause.reason(), cause.code()),
            new OrderContext(
                context.amount(),
                context.currency(),
                context.warehouse(),
                context.placedAt(),
                context.holdExpiresAt(),
                context.references(),
                toAvro(context.terms()),
                context.labelsAtPacking(),
                toAvro(context.part()),
                context.share()));
    IndexedRecord whole = new GenericData.Record(schema);
    copyEnvelope(envelope, whole);
    whole.put(BODY, event.body());
    return whole;
  }

  @Override
  public Event fromAvro(IndexedRecord avro) {
    Envelope envelope = new Envelope();
    copyEnvelope(avro, envelope);
    FirstCause cause = envelope.getCause();
    OrderContext context = envelope.getContext();
    List<String> route = envelope.getRoute();
    return new Event(
        envelope.getOrderId(),
        envelope.getStep(),
        envelope.getSequence(),
        envelope.getCauseId(),
        envelope.getTime(),
        envelope.getType(),
        known("signal", envelope.getSignal(), Signal::valueOf),
        known("standing", envelope.getStanding(), Standing::valueOf),
        envelope.getTrouble(),
        envelope.getAddressedTo(),
        Route.STANDARD.steps().equals(route) ? Route.STANDARD : known("route", route, Route::new),
        cause == null ? null : new Failure(cause.getStep(), cause.getReason(), cause.getCode()),
        new Context(
            context.getAmount(),
            context.getCurrency(),
            context.getWarehouse(),
            context.getPlacedAt(),
            context.getHoldExpiresAt(),
            Map.copyOf(context.getReferences()),
            termsOf(context.getTerms()),
            context.getLabelsAtPacking() ? Boolean.TRUE : null,
            partOf(context.getPart()),
            context.getShare()),
        readsBodies ? (IndexedRecord) avro.get(BODY) : null);
  }

  private static @Nullable OrderTerms toAvro(@Nullable Terms terms) {
    return terms == null
        ? null
        : new OrderTerms(
            terms.mode().name(),
            terms.capture().name(),
            terms.withinMs(),
            terms.payBy(),
            terms.lapsesAt());
  }

  private static @Nullable Terms termsOf(@Nullable OrderTerms terms) {
    return terms == null
        ? null
        : new Terms(
            known("mode", terms.getMode(), Terms.Mode::valueOf),
            known("capture", terms.getCapture(), Terms.Capture::valueOf),
            terms.getWithinMs(),
            terms.getPayBy(),
            terms.getLapsesAt());
  }

  private static @Nullable OrderPart toAvro(@Nullable Part part) {
    return part == null ? null : new OrderPart(part.number(), part.id(), part.kind().name());
  }

  private static @Nullable Part partOf(@Nullable OrderPart part) {
    return part == null
        ? null
        : new Part(
            part.getNumber(), part.getId(), known("kind", part.getKind(), Part.Kind::valueOf));
  }

  /** Names the field and not its value, which could be anything. */
  static <W, T> T known(String field, W written, Function<W, T> meaning) {
    try {
      return meaning.apply(written);
    } catch (IllegalArgumentException e) {
      throw new CorruptRecordException("its " + field + " is not one that this release knows");
    }
  }

  private static void copyEnvelope(IndexedRecord from, IndexedRecord to) {
    for (int field = 0; field < BODY; field++) {
      to.put(field, from.get(field));
    }
  }
}
