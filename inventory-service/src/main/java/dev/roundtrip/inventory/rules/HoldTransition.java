package dev.roundtrip.inventory.rules;

import dev.roundtrip.avro.ReservationFailed;
import dev.roundtrip.inventory.rules.Hold.Phase;
import dev.roundtrip.inventory.rules.HoldRules.Decision;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** Makes one event of a hold, and moves the units that it names. */
record HoldTransition(Hold from, String causeId, Shelves shelves, Instant now) {
  Decision reserve(List<Line> lines) {
    return whole(from.next(Phase.CONFIRMING, lines), Signal.DONE, null, Movement.RESERVE);
  }

  Decision confirm() {
    return whole(from.next(Phase.CONFIRMED, from.lines()), Signal.NOTE, null, Movement.CONFIRM);
  }

  Decision handOver() {
    return whole(from.next(Phase.HANDED_OVER, from.lines()), Signal.NOTE, null, Movement.HAND_OVER);
  }

  /** Releases what is held, or says that nothing ever was. */
  Decision giveUp(@Nullable Failure cause) {
    if (from.phase() == Phase.GATHERING) {
      return unnumbered(
          from.next(Phase.CLOSED, List.of()), Signal.GAVE_UP, cause, new ReservationFailed());
    }
    return whole(
        from.next(Phase.CLOSED, from.lines()),
        Signal.GAVE_UP,
        cause,
        Movement.releasing(from.phase()));
  }

  /** Moves some units, in an event that has a part's context. */
  Decision forPart(Hold to, Context context, List<Line> lines, Movement movement) {
    return move(to, context, lines, Signal.NOTE, null, movement);
  }

  /** An event that moves nothing, and so takes no place in the warehouse's sequence. */
  Decision unnumbered(Hold to, Signal signal, @Nullable Failure cause, SpecificRecord body) {
    return new Decision(to, report(to, to.context(), signal, cause, body), Optional.empty());
  }

  private Decision whole(Hold to, Signal signal, @Nullable Failure cause, Movement movement) {
    return move(to, to.context(), to.lines(), signal, cause, movement);
  }

  private Decision move(
      Hold to,
      Context context,
      List<Line> lines,
      Signal signal,
      @Nullable Failure cause,
      Movement movement) {
    Map<String, Level> levels = movement.of(lines, sku -> shelves.level(sku).orElseThrow());
    SpecificRecord body = movement.body(Line.toAvro(lines), shelves.nextSequence());
    return new Decision(to, report(to, context, signal, cause, body), Optional.of(levels));
  }

  private Event report(
      Hold hold, Context context, Signal signal, @Nullable Failure cause, SpecificRecord body) {
    boolean isShort = hold.missing() != null && !hold.held().isEmpty();
    return new Event(
        hold.orderId(),
        Route.INVENTORY,
        hold.sequence(),
        causeId,
        now,
        body.getSchema().getName(),
        // Only the order's own warehouse speaks to the next step.
        context.share() == null ? signal : Signal.NOTE,
        isShort ? Standing.STUCK : hold.phase().standing,
        isShort ? Standing.SHORT_ON_SHELF : null,
        null,
        hold.route(),
        cause,
        context,
        body);
  }
}
