package dev.roundtrip.inventory.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.inventory.rules.Hold.Phase;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Terms;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reserves all of an order's lines in one warehouse or none, and decides when a hold ends. */
public final class HoldRules {
  /**
   * A hold's next state and the one event that reports it.
   *
   * @param levels the SKUs that changed; absent if the event takes no place in the warehouse's
   *     sequence
   */
  public record Decision(Hold hold, Event event, Optional<Map<String, Level>> levels) {}

  private final Duration holdFor;

  public HoldRules(Duration holdFor) {
    this.holdFor = holdFor;
  }

  public Duration holdFor() {
    return holdFor;
  }

  /** Whether {@link #hear} could do anything with the event. Most are not for inventory. */
  public static boolean concerns(Event event) {
    return event.is(OrderPlaced.class)
        || event.is(Dispatched.class)
        || PartStockRules.concerns(event)
        || shipped(event)
        || nextStepGaveUp(event);
  }

  /** Whether {@link #hear} reads the event's body. */
  public static boolean needsBody(Event event) {
    return event.is(OrderPlaced.class) || PartStockRules.concerns(event);
  }

  /** Reacts to another service's event. {@code hold} is null if inventory has not met the order. */
  public Optional<Decision> hear(@Nullable Hold hold, Event event, Shelves shelves, Instant now) {
    if (hold == null) {
      if (event.body() instanceof OrderPlaced placed) {
        return Optional.of(
            reserve(wanting(event, Line.fromAvro(placed.getLines())), event.id(), shelves, now));
      }
      // A failure has overtaken the order: close, so that it reserves nothing.
      return nextStepGaveUp(event)
          ? Optional.of(
              new HoldTransition(wanting(event, List.of()), event.id(), shelves, now)
                  .giveUp(event.cause()))
          : Optional.empty();
    }
    if (PartStockRules.concerns(event)) {
      return PartStockRules.hear(hold, event, shelves, now);
    }
    HoldTransition transition =
        new HoldTransition(
            hold.in(hold.context().with(event.context().references())), event.id(), shelves, now);
    if (hold.phase() == Phase.CONFIRMING && shipped(event)) {
      return Optional.of(transition.confirm());
    }
    if (hold.phase() == Phase.CONFIRMED && event.is(Dispatched.class)) {
      return Optional.of(transition.handOver());
    }
    return hold.phase().holds() && nextStepGaveUp(event)
        ? Optional.of(transition.giveUp(event.cause()))
        : Optional.empty();
  }

  /** Stock returns even while every other service is down. */
  public Optional<Decision> expire(Hold hold, Shelves shelves, Instant now) {
    return hold.expiresAt()
        .filter(expiry -> !now.isBefore(expiry))
        .map(
            expiry ->
                new HoldTransition(hold, hold.lastEventId(), shelves, now)
                    .giveUp(Failure.of(Route.INVENTORY, Failure.HOLD_EXPIRED)));
  }

  /** A hold before its first event. */
  static Hold wanting(Event heard, List<Line> lines) {
    return new Hold(heard.orderId(), Phase.GATHERING, lines, 0, heard.route(), heard.context());
  }

  /** Reserves the lines that the hold wants, or refuses it. */
  Decision reserve(Hold wanting, String causeId, Shelves shelves, Instant now) {
    Context asked = wanting.context();
    Map<String, Long> units = GoodsByWarehouse.here(asked, wanting.lines());
    Optional<Failure> lack = GoodsByWarehouse.lack(units, shelves);
    if (lack.isPresent()) {
      return new HoldTransition(wanting, causeId, shelves, now).giveUp(lack.get());
    }
    // Only the order's own warehouse lets a hold expire.
    Context context =
        (asked.share() == null ? held(asked, now) : asked)
            .with(
                Map.of(
                    Context.RESERVATION_ID,
                    "res_" + asked.warehouse() + '_' + shelves.nextSequence()));
    return new HoldTransition(wanting.in(context), causeId, shelves, now)
        .reserve(GoodsByWarehouse.tracked(units, shelves));
  }

  /** The buyer's time is fixed here, so that nothing has to extend a hold and race its expiry. */
  private Context held(Context context, Instant now) {
    Terms terms = context.terms();
    if (terms == null || !terms.mode().waits()) {
      return context.heldUntil(now.plus(holdFor));
    }
    Instant payBy =
        context.placedAt().plusMillis(requireNonNullElse(terms.withinMs(), holdFor.toMillis()));
    return context
        .under(terms.payableBy(payBy))
        .heldUntil((payBy.isAfter(now) ? payBy : now).plus(holdFor));
  }

  static boolean shipped(Event event) {
    return event.signal() == Signal.DONE && event.step().equals(Route.SHIPPING);
  }

  static boolean nextStepGaveUp(Event event) {
    return event.signal() == Signal.GAVE_UP && event.route().leads(Route.INVENTORY, event.step());
  }
}
