package dev.roundtrip.inventory;

import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.LabelLeftToPacking;
import dev.roundtrip.avro.LinesCancelled;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.avro.ParcelDispatched;
import dev.roundtrip.avro.PaymentFailed;
import dev.roundtrip.avro.ReturnReceived;
import dev.roundtrip.runtime.kafka.TestTopology;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import java.util.List;
import java.util.Map;
import org.apache.avro.specific.SpecificRecord;

/** What other services say about an order of the warehouse main, placed at that millisecond. */
public record TestOrder(String id, int millisecond) {
  public static Line lineIn(String warehouse, String sku, long quantity) {
    return new Line(sku, quantity, true, warehouse);
  }

  public Event placed(Line... lines) {
    return event(
        Route.ORDER,
        1,
        Signal.DONE,
        context(),
        new OrderPlaced(Line.toAvro(List.of(lines)), "shop"));
  }

  public Event shipped() {
    return event(Route.SHIPPING, 1, Signal.DONE, context(), new LabelLeftToPacking());
  }

  public Event unpaid() {
    return event(Route.PAYMENT, 2, Signal.GAVE_UP, context(), new PaymentFailed());
  }

  public Event dispatched() {
    return event(Route.ORDER, 99, Signal.NOTE, context(), new Dispatched("ann"));
  }

  public Event cancelled(int sequence, Line... lines) {
    return part(sequence, Part.Kind.CANCELLATION, new LinesCancelled(Line.toAvro(List.of(lines))));
  }

  public Event parcel(int sequence, Line... lines) {
    return part(
        sequence, Part.Kind.PARCEL, new ParcelDispatched(Line.toAvro(List.of(lines)), "ann"));
  }

  public Event returned(int sequence, Line... lines) {
    return part(sequence, Part.Kind.RETURN, new ReturnReceived(Line.toAvro(List.of(lines)), "ann"));
  }

  private Event part(int sequence, Part.Kind kind, SpecificRecord body) {
    Context context = context().forPart(new Part(sequence, "p" + sequence, kind), 0);
    return event(Route.ORDER, sequence, Signal.NOTE, context, body);
  }

  private Context context() {
    return new Context(
        5000, "JPY", "main", TestTopology.START.plusMillis(millisecond), null, Map.of());
  }

  private Event event(
      String step, int sequence, Signal signal, Context context, SpecificRecord body) {
    Event usual = TestTopology.event(id, step, sequence, signal, body);
    return new Event(
        id,
        step,
        sequence,
        null,
        usual.time(),
        usual.type(),
        signal,
        usual.standing(),
        null,
        null,
        usual.route(),
        usual.cause(),
        context,
        body);
  }
}
