package dev.roundtrip.inventory.rules;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.avro.Confirmed;
import dev.roundtrip.avro.HandedOver;
import dev.roundtrip.avro.OrderLine;
import dev.roundtrip.avro.Released;
import dev.roundtrip.avro.ReservationFailed;
import dev.roundtrip.avro.Reserved;
import dev.roundtrip.avro.Restocked;
import dev.roundtrip.avro.StockShort;
import dev.roundtrip.inventory.rules.Hold.Phase;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Line;
import java.util.List;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecordBase;
import org.jspecify.annotations.Nullable;

/** What one of inventory's own events says of its hold, and of the shelves. */
public final class HoldReplay {
  /** The units that one event moved, and its place in its warehouse's sequence. */
  public record Moved(long sequence, Movement movement, List<Line> lines) {}

  private HoldReplay() {}

  /**
   * The hold as the event left it.
   *
   * @param shares for a hold's first event, the order's other warehouses if it has asked any
   */
  public static Hold after(@Nullable Hold before, Event event, @Nullable Shares shares) {
    Hold hold = before == null ? HoldRules.wanting(event, List.of()).with(shares) : before;
    if (event.part() != null) {
      String causeId = requireNonNull(event.causeId());
      Hold heard =
          hold.afterPart(Integer.parseInt(causeId.substring(causeId.lastIndexOf('/') + 1)));
      return event.is(Restocked.class)
          ? heard.next(hold.phase(), hold.lines())
          : PartStockRules.without(heard, linesOf(event), event.is(HandedOver.class));
    }
    Optional<Phase> phase = phaseAfter(event);
    if (phase.isPresent()) {
      return hold.in(event.context()).next(phase.get(), linesOf(event));
    }
    return hold.next(hold.phase(), hold.lines())
        .lacking(event.is(StockShort.class) ? linesOf(event) : null);
  }

  /** Empty if the event takes no place in the warehouse's sequence. */
  public static Optional<Moved> moved(@Nullable Hold before, Event event) {
    SpecificRecordBase body = bodyOf(event);
    return body.hasField("stockSequence")
        ? Optional.of(
            new Moved((Long) body.get("stockSequence"), movementOf(before, event), linesOf(event)))
        : Optional.empty();
  }

  private static Optional<Phase> phaseAfter(Event event) {
    if (event.is(Reserved.class)) {
      return Optional.of(Phase.CONFIRMING);
    }
    if (event.is(Confirmed.class)) {
      return Optional.of(Phase.CONFIRMED);
    }
    if (event.is(HandedOver.class)) {
      return Optional.of(Phase.HANDED_OVER);
    }
    return event.is(Released.class) || event.is(ReservationFailed.class)
        ? Optional.of(Phase.CLOSED)
        : Optional.empty();
  }

  private static Movement movementOf(@Nullable Hold before, Event event) {
    if (event.is(Released.class)) {
      return Movement.releasing(before == null ? Phase.CONFIRMING : before.phase());
    }
    if (event.is(Restocked.class)) {
      return Movement.RESTOCK;
    }
    if (event.is(HandedOver.class)) {
      return Movement.HAND_OVER;
    }
    return event.is(Reserved.class) ? Movement.RESERVE : Movement.CONFIRM;
  }

  @SuppressWarnings("unchecked") // Every event of inventory's that has lines has them as these.
  private static List<Line> linesOf(Event event) {
    SpecificRecordBase body = bodyOf(event);
    return body.hasField("lines") ? Line.fromAvro((List<OrderLine>) body.get("lines")) : List.of();
  }

  private static SpecificRecordBase bodyOf(Event event) {
    return (SpecificRecordBase) requireNonNull(event.body());
  }
}
