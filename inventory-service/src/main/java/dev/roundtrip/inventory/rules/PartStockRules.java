package dev.roundtrip.inventory.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.avro.LinesCancelled;
import dev.roundtrip.avro.OrderLine;
import dev.roundtrip.avro.ParcelDispatched;
import dev.roundtrip.avro.ReturnReceived;
import dev.roundtrip.inventory.rules.Hold.Phase;
import dev.roundtrip.inventory.rules.HoldRules.Decision;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Line;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Moves some of a confirmed hold's units: for a cancellation of lines, a parcel or a return. */
final class PartStockRules {

  private PartStockRules() {}

  static boolean concerns(Event event) {
    return event.is(LinesCancelled.class)
        || event.is(ParcelDispatched.class)
        || event.is(ReturnReceived.class);
  }

  static List<Line> linesOf(Event event) {
    if (event.body() instanceof LinesCancelled cancelled) {
      return Line.fromAvro(cancelled.getLines());
    }
    if (event.body() instanceof ParcelDispatched parcel) {
      return Line.fromAvro(parcel.getLines());
    }
    if (event.body() instanceof ReturnReceived received) {
      return Line.fromAvro(received.getLines());
    }
    throw new IllegalStateException(event.id() + " is a " + event.type() + " without lines");
  }

  static Event withLines(Event event, List<Line> lines) {
    List<OrderLine> only = Line.toAvro(lines);
    if (event.body() instanceof ParcelDispatched parcel) {
      return event.withBody(new ParcelDispatched(only, parcel.getBy()));
    }
    return event.withBody(
        event.body() instanceof ReturnReceived received
            ? new ReturnReceived(only, received.getBy())
            : new LinesCancelled(only));
  }

  /** Parts come in the order of their sequences, so one number tells a repeat from news. */
  static Optional<Decision> hear(Hold hold, Event event, Shelves shelves, Instant now) {
    Map<String, Long> units = GoodsByWarehouse.here(event.context(), linesOf(event));
    if (units.isEmpty() || event.sequence() <= requireNonNullElse(hold.lastPart(), 0)) {
      return Optional.empty();
    }
    if (hold.phase() == Phase.GATHERING || hold.phase() == Phase.CONFIRMING) {
      throw new IllegalStateException(event.id() + " is about a part of an unconfirmed order");
    }
    HoldTransition transition = new HoldTransition(hold, event.id(), shelves, now);
    Hold heard = hold.afterPart(event.sequence());
    if (event.is(ReturnReceived.class)) {
      return Optional.of(
          transition.forPart(
              heard.next(hold.phase(), hold.lines()),
              event.context(),
              GoodsByWarehouse.tracked(units, shelves),
              Movement.RESTOCK));
    }
    List<Line> moved = new ArrayList<>();
    for (Line line : hold.held()) {
      long taken = Math.min(line.quantity(), units.getOrDefault(line.sku(), 0L));
      if (taken > 0) {
        moved.add(line.withQuantity(taken));
      }
    }
    boolean leaves = event.is(ParcelDispatched.class);
    return Optional.of(
        transition.forPart(
            without(heard, moved, leaves),
            event.context(),
            moved,
            leaves ? Movement.HAND_OVER : Movement.RELEASE_CONFIRMED));
  }

  /** The hold after the event by which some of its units leave, or else are released. */
  static Hold without(Hold hold, List<Line> moved, boolean leaves) {
    if (!hold.phase().holds()) {
      return hold.next(hold.phase(), hold.lines());
    }
    Map<String, Long> taken = GoodsByWarehouse.here(hold.context(), moved);
    List<Line> left = new ArrayList<>();
    for (Line line : hold.held()) {
      long units = line.quantity() - taken.getOrDefault(line.sku(), 0L);
      if (units > 0) {
        left.add(line.withQuantity(units));
      }
    }
    return hold.next(leaves ? Phase.LEAVING : hold.phase(), List.copyOf(left));
  }
}
