package dev.roundtrip.audit;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.audit.log.Cut;
import dev.roundtrip.audit.log.History;
import dev.roundtrip.audit.log.ScanProgress;
import dev.roundtrip.avro.ChargeStarted;
import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.Confirmed;
import dev.roundtrip.avro.OrderCompleted;
import dev.roundtrip.avro.OrderFailed;
import dev.roundtrip.avro.OrderLine;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.avro.RefundFailed;
import dev.roundtrip.avro.Refunded;
import dev.roundtrip.avro.Released;
import dev.roundtrip.avro.Reserved;
import dev.roundtrip.avro.ShipmentArranged;
import dev.roundtrip.avro.ShipmentStarted;
import dev.roundtrip.avro.ShippingFailed;
import dev.roundtrip.avro.StockEvent;
import dev.roundtrip.avro.StockSet;
import dev.roundtrip.base.Period;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.ReleasedSchemas;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.SchemaRegistry;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Terms;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.WireFormat;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * A history that a test writes event by event, faults and all. It starts with 100 mugs in stock.
 */
final class TestLog implements History {
  static final String PREFIX = "roundtrip.";
  static final long PRICE = 5000;
  static final List<OrderLine> TWO_MUGS = List.of(new OrderLine("MUG", 2L, true, null));

  private static final SchemaRegistry SCHEMAS = new ReleasedSchemas();
  private static final Map<String, WireFormat<?>> FORMATS = new HashMap<>();

  final List<ConsumerRecord<String, byte[]>> records = new ArrayList<>();
  Instant now = Instant.parse("2026-11-15T12:00:00Z");
  long stockSequence;

  private final Map<String, Long> ends = new HashMap<>();
  private @Nullable Map<String, Long> firmEnds;

  TestLog() {
    setMugs(100, 100, 100);
  }

  void setMugs(long change, long onHand, long available) {
    write(
        Topics.STOCK,
        "main",
        new StockEvent(
            "main",
            ++stockSequence,
            now,
            "StockSet",
            "MUG",
            true,
            onHand,
            available,
            new StockSet(change, "test")));
  }

  TestLog at(String time) {
    now = Instant.parse(time);
    return this;
  }

  /** What is written from now on came between the two readings of the topics' ends. */
  void beginCut() {
    firmEnds = Map.copyOf(ends);
  }

  /** Takes out the last record, as if it had never been read. */
  void loseLast() {
    records.remove(records.size() - 1);
  }

  @SuppressWarnings("unchecked") // Each format is stored under its own topic's name.
  <V> void write(Topic<V> topic, String key, V value) {
    WireFormat<V> format =
        (WireFormat<V>)
            FORMATS.computeIfAbsent(topic.name(), name -> new WireFormat<>(topic, SCHEMAS));
    writeBytes(topic, key, format.encode(value));
  }

  void writeBytes(Topic<?> topic, String key, byte[] value) {
    String name = PREFIX + topic.name();
    records.add(new ConsumerRecord<>(name, 0, ends.merge(name, 1L, Long::sum) - 1, key, value));
  }

  Saga place(String orderId) {
    return place(orderId, Route.STANDARD);
  }

  Saga place(String orderId, Route route) {
    return place(orderId, route, null);
  }

  Saga place(String orderId, Route route, @Nullable Terms terms) {
    return place(orderId, route, terms, TWO_MUGS);
  }

  Saga place(String orderId, Route route, @Nullable Terms terms, List<OrderLine> lines) {
    return new Saga(orderId, route, terms)
        .say(Route.ORDER, Signal.DONE, Standing.WORKING, new OrderPlaced(lines, "test"));
  }

  Summary audit() {
    return audit(Scope.of(Period.ALWAYS));
  }

  Summary audit(Scope scope) {
    try (Audit audit = Audit.run(this, scope, ScanProgress.NONE)) {
      return audit.summary();
    }
  }

  @Override
  public Cut cut() {
    Map<String, Long> firm = requireNonNullElse(firmEnds, ends);
    return new Cut(
        now,
        PREFIX,
        Cut.TOPICS.stream()
            .map(topic -> PREFIX + topic.name())
            .map(
                name ->
                    new Cut.Extent(
                        name, 0, 0, firm.getOrDefault(name, 0L), ends.getOrDefault(name, 0L)))
            .toList());
  }

  @Override
  public SchemaRegistry schemas() {
    return SCHEMAS;
  }

  @Override
  public void read(ScanProgress progress, Consumer<ConsumerRecord<String, byte[]>> reader) {
    records.forEach(reader);
  }

  /** One order's events, each caused by the one before. */
  final class Saga {
    private final String orderId;
    private final Route route;
    private final Map<String, Integer> sequences = new HashMap<>();
    private Context context = new Context(PRICE, "JPY", "main", now, null, Map.of());
    private @Nullable String causeId;

    private Saga(String orderId, Route route, @Nullable Terms terms) {
      this.context = context.under(terms);
      this.orderId = orderId;
      this.route = route;
    }

    Saga say(String step, Signal signal, Standing standing, SpecificRecord body) {
      return say(context, step, signal, standing, null, body);
    }

    /** The part that the order service's next event begins. */
    Part nextPart(String id, Part.Kind kind) {
      return new Part(sequences.getOrDefault(Route.ORDER, 0) + 1, id, kind);
    }

    Context context() {
      return context;
    }

    Saga labellingAtPacking() {
      context = context.labellingAtPacking();
      return this;
    }

    Saga say(
        Context in,
        String step,
        Signal signal,
        Standing standing,
        @Nullable String trouble,
        SpecificRecord body) {
      Event event =
          new Event(
              orderId,
              step,
              sequences.merge(in.seriesOf(step), 1, Integer::sum),
              causeId,
              now,
              body.getSchema().getName(),
              signal,
              standing,
              trouble,
              null,
              route,
              null,
              in,
              body);
      write(Topics.of(step), orderId, event);
      causeId = event.id();
      return this;
    }

    Saga at(String time) {
      TestLog.this.at(time);
      return this;
    }

    Saga lost() {
      loseLast();
      return this;
    }

    Saga reserve() {
      context =
          context
              .heldUntil(requireNonNullElse(context.payBy(), now).plusSeconds(900))
              .with(Map.of(Context.RESERVATION_ID, "res_main_" + stockSequence));
      return say(
          Route.INVENTORY, Signal.DONE, Standing.DONE, new Reserved(TWO_MUGS, ++stockSequence));
    }

    Saga startCharge() {
      context = context.with(Map.of(Context.PAYMENT_ID, "pi_" + orderId));
      return say(Route.PAYMENT, Signal.NOTE, Standing.WORKING, new ChargeStarted("pi_" + orderId));
    }

    Saga charge() {
      return startCharge().charged("pi_" + orderId, PRICE);
    }

    Saga charged(String paymentId, long amount) {
      return say(Route.PAYMENT, Signal.DONE, Standing.DONE, new Charged(paymentId, amount));
    }

    Saga ship() {
      context = context.with(Map.of(Context.SHIPMENT_ID, "shp_" + orderId));
      say(Route.SHIPPING, Signal.NOTE, Standing.WORKING, new ShipmentStarted("shp_" + orderId));
      context = context.with(Map.of(Context.TRACKING_CODE, "TRK" + orderId));
      return say(
          Route.SHIPPING,
          Signal.DONE,
          Standing.DONE,
          new ShipmentArranged("shp_" + orderId, "TRK" + orderId));
    }

    Saga confirm() {
      return say(
          Route.INVENTORY, Signal.NOTE, Standing.DONE, new Confirmed(TWO_MUGS, ++stockSequence));
    }

    Saga complete() {
      return confirm().say(Route.ORDER, Signal.NOTE, Standing.DONE, new OrderCompleted());
    }

    Saga succeed() {
      return reserve().charge().ship().complete();
    }

    Saga giveUp(String step, SpecificRecord body) {
      return say(step, Signal.GAVE_UP, Standing.CLOSED, body);
    }

    Saga failToShip() {
      return reserve().charge().giveUp(Route.SHIPPING, new ShippingFailed());
    }

    Saga refund(long amount) {
      return giveUp(Route.PAYMENT, new Refunded("re_" + orderId, amount));
    }

    Saga failToRefund() {
      return say(Route.PAYMENT, Signal.GAVE_UP, Standing.STUCK, new RefundFailed());
    }

    Saga release() {
      return giveUp(Route.INVENTORY, new Released(TWO_MUGS, ++stockSequence));
    }

    Saga fail() {
      return say(Route.ORDER, Signal.NOTE, Standing.CLOSED, new OrderFailed());
    }

    Saga unwind() {
      return refund(PRICE).release().fail();
    }
  }
}
