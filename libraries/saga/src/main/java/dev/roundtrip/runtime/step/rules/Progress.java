package dev.roundtrip.runtime.step.rules;

import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Since;
import dev.roundtrip.schemas.Terms;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where one step is with an order's checkout, or with one of its parts.
 *
 * @param since when the phase began
 * @param sequence of the step's last event
 * @param causeId the last event that moved the step, its own or a neighbour's
 * @param cause why the order began to unwind, once it has
 * @param deadline while preparing, started or checking, when to give up; while in doubt or
 *     settling, when no earlier call can still be on its way
 * @param prompted true if a prompt has come during a look, whose answer may be older than its news
 */
public record Progress(
    String orderId,
    Phase phase,
    Instant since,
    int sequence,
    String causeId,
    Route route,
    Context context,
    @Nullable Failure cause,
    @Nullable Instant deadline,
    @Nullable Undo undo,
    @Since(Terms.FORMAT) @Nullable Boolean prompted) {

  /** How loudly an undo or a doubt has been reported so far. */
  public enum Lateness {
    ON_TIME,
    DELAYED,
    OVERDUE
  }

  /**
   * An undo, once one has begun or a doubt is overdue.
   *
   * @param refusable the rest of the order still stands, so a cancellation may yet be refused
   * @param suspect the provider has contradicted it: it listed the undo as failed while our own
   *     call was in flight, or showed no effect where a person has settled one
   * @param settlement the reference that a person gave, or empty
   */
  public record Undo(
      int attempt, Lateness lateness, boolean refusable, boolean suspect, String settlement) {
    static final Undo FIRST = new Undo(1, Lateness.ON_TIME, false, false, "");

    Undo again() {
      return new Undo(attempt + 1, Lateness.DELAYED, refusable, false, "");
    }

    /** An undo of another amount is another request to the provider. */
    Undo renumbered() {
      return new Undo(attempt + 1, lateness, refusable, suspect, settlement);
    }

    Undo late(Lateness how) {
      return new Undo(attempt, how, refusable, suspect, settlement);
    }

    Undo refusable(boolean is) {
      return new Undo(attempt, lateness, is, suspect, settlement);
    }

    Undo suspect(boolean is) {
      return new Undo(attempt, lateness, refusable, is, settlement);
    }

    boolean settled() {
      return !settlement.isEmpty();
    }

    Undo settledBy(String reference) {
      return new Undo(attempt, lateness, refusable, suspect, reference);
    }
  }

  /** Before the step has done anything about the order of this event. */
  static Progress beginning(Event event, Instant now) {
    return new Progress(
        event.orderId(),
        Phase.PREPARING,
        now,
        0,
        event.id(),
        event.route(),
        event.context().about(null),
        null,
        null,
        null,
        null);
  }

  public int attempt() {
    return undoSoFar().attempt();
  }

  /** The id of its last event. */
  String lastEventOf(String step) {
    return Event.id(orderId, context.seriesOf(step), sequence);
  }

  Undo undoSoFar() {
    return undo == null ? Undo.FIRST : undo;
  }
}
