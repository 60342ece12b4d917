package dev.roundtrip.inventory.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.avro.Confirmed;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.HandedOver;
import dev.roundtrip.avro.OrderLine;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.avro.Released;
import dev.roundtrip.avro.ReservationFailed;
import dev.roundtrip.avro.Reserved;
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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** Reserves all of an order's lines or none, and decides when a hold ends. */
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

  /** Whether {@link #hear} could do anything with the event. Most are not for inventory. */
  public static boolean concerns(Event event) {
    return event.is(OrderPlaced.class)
        || event.is(Dispatched.class)
        || shipped(event)
        || nextStepGaveUp(event);
  }

  /** Reacts to another service's event. {@code hold} is null if inventory has not met the order. */
  public Optional<Decision> hear(@Nullable Hold hold, Event event, Shelves shelves, Instant now) {
    if (hold == null) {
      if (event.body() instanceof OrderPlaced placed) {
        return Optional.of(reserve(event, Line.fromAvro(placed.getLines()), shelves, now));
      }
      // A failure has overtaken the order: close, so that it reserves nothing.
      return nextStepGaveUp(event)
          ? Optional.of(refuse(event, event.cause(), now))
          : Optional.empty();
    }
    Move move =
        new Move(hold, hold.context().with(event.context().references()), event.id(), shelves, now);
    if (hold.phase() == Phase.CONFIRMING && shipped(event)) {
      return Optional.of(
          move.to(Phase.CONFIRMED, Signal.NOTE, null, Level::confirm, Confirmed::new));
    }
    if (hold.phase() == Phase.CONFIRMED && event.is(Dispatched.class)) {
      return Optional.of(
          move.to(Phase.HANDED_OVER, Signal.NOTE, null, Level::handOver, HandedOver::new));
    }
    boolean held = hold.phase() == Phase.CONFIRMING || hold.phase() == Phase.CONFIRMED;
    return held && nextStepGaveUp(event)
        ? Optional.of(move.release(event.cause()))
        : Optional.empty();
  }

  /** Stock returns even while every other service is down. */
  public Optional<Decision> expire(Hold hold, Shelves shelves, Instant now) {
    return hold.expiresAt()
        .filter(expiry -> !now.isBefore(expiry))
        .map(
            expiry ->
                new Move(
                        hold,
                        hold.context(),
                        Event.id(hold.orderId(), Route.INVENTORY, hold.sequence()),
                        shelves,
                        now)
                    .release(Failure.of(Route.INVENTORY, Failure.HOLD_EXPIRED)));
  }

  private Decision reserve(Event placed, List<Line> ordered, Shelves shelves, Instant now) {
    Map<String, Long> units = new LinkedHashMap<>();
    ordered.stream()
        .filter(Line::goods)
        .forEach(line -> units.merge(line.sku(), line.quantity(), Math::addExact));
    List<Line> lines = new ArrayList<>();
    for (Map.Entry<String, Long> wanted : units.entrySet()) {
      Optional<Level> level = shelves.level(wanted.getKey());
      if (level.isEmpty()
          || (level.get().tracked() && level.get().available() < wanted.getValue())) {
        return refuse(
            placed,
            new Failure(
                Route.INVENTORY,
                level.isEmpty() ? Failure.UNKNOWN_SKU : Failure.OUT_OF_STOCK,
                wanted.getKey()),
            now);
      }
      if (level.get().tracked()) {
        lines.add(Line.of(wanted.getKey(), wanted.getValue()));
      }
    }
    Context context =
        held(placed.context(), now)
            .with(
                Map.of(
                    Context.RESERVATION_ID,
                    "res_" + placed.context().warehouse() + '_' + shelves.nextSequence()));
    Hold hold =
        new Hold(
            placed.orderId(), Phase.CONFIRMING, List.copyOf(lines), 0, placed.route(), context);
    return new Move(hold, context, placed.id(), shelves, now)
        .to(Phase.CONFIRMING, Signal.DONE, null, Level::reserve, Reserved::new);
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

  private static Decision refuse(Event heard, @Nullable Failure cause, Instant now) {
    Hold closed =
        new Hold(heard.orderId(), Phase.CLOSED, List.of(), 1, heard.route(), heard.context());
    return new Decision(
        closed,
        report(closed, heard.id(), now, Signal.GAVE_UP, cause, new ReservationFailed()),
        Optional.empty());
  }

  private static boolean shipped(Event event) {
    return event.signal() == Signal.DONE && event.step().equals(Route.SHIPPING);
  }

  private static boolean nextStepGaveUp(Event event) {
    return event.signal() == Signal.GAVE_UP && event.route().leads(Route.INVENTORY, event.step());
  }

  private static Event report(
      Hold hold,
      String causeId,
      Instant now,
      Signal signal,
      @Nullable Failure cause,
      SpecificRecord body) {
    return new Event(
        hold.orderId(),
        Route.INVENTORY,
        hold.sequence(),
        causeId,
        now,
        body.getSchema().getName(),
        signal,
        hold.phase().standing,
        null,
        null,
        hold.route(),
        cause,
        hold.context(),
        body);
  }

  /** A change of phase that moves every unit of the hold. */
  private record Move(Hold from, Context context, String causeId, Shelves shelves, Instant now) {
    Decision release(@Nullable Failure cause) {
      return to(
          Phase.CLOSED,
          Signal.GAVE_UP,
          cause,
          from.phase() == Phase.CONFIRMED ? Level::releaseConfirmed : Level::releaseConfirming,
          Released::new);
    }

    Decision to(
        Phase phase,
        Signal signal,
        @Nullable Failure cause,
        BiFunction<Level, Long, Level> change,
        BiFunction<List<OrderLine>, Long, SpecificRecord> body) {
      Map<String, Level> levels = new LinkedHashMap<>();
      for (Line line : from.lines()) {
        levels.put(
            line.sku(), change.apply(shelves.level(line.sku()).orElseThrow(), line.quantity()));
      }
      Hold hold =
          new Hold(from.orderId(), phase, from.lines(), from.sequence() + 1, from.route(), context);
      return new Decision(
          hold,
          report(
              hold,
              causeId,
              now,
              signal,
              cause,
              body.apply(Line.toAvro(from.lines()), shelves.nextSequence())),
          Optional.of(levels));
    }
  }
}
