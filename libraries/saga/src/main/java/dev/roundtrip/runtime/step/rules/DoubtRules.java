package dev.roundtrip.runtime.step.rules;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.avro.RetryRequested;
import dev.roundtrip.avro.SettleRequested;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Outcome.Authorised;
import dev.roundtrip.runtime.step.Outcome.Done;
import dev.roundtrip.runtime.step.Outcome.Irreversible;
import dev.roundtrip.runtime.step.Outcome.Open;
import dev.roundtrip.runtime.step.Outcome.Refused;
import dev.roundtrip.runtime.step.Outcome.Undone;
import dev.roundtrip.runtime.step.rules.Progress.Lateness;
import dev.roundtrip.runtime.step.rules.Progress.Undo;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * From giving up until it is known whether the effect happened. Only the provider can end a doubt,
 * so a person who is called to one changes what happens then, and the asking never stops.
 */
final class DoubtRules {
  private final Timing timing;

  DoubtRules(Timing timing) {
    this.timing = timing;
  }

  /** Gives up on an effect that may have happened, or still could. */
  void giveUp(StepTransition work, @Nullable Failure cause) {
    work.blame(cause);
    work.undo = work.undo.late(Lateness.ON_TIME);
    begin(work);
  }

  /** A missed deadline is not a refusal. Let the stock go at once, and keep asking. */
  private void begin(StepTransition work) {
    work.enter(Phase.IN_DOUBT);
    work.deadline = work.now.plus(timing.timeout());
    work.say(Milestone.FAILED, Standing.IN_DOUBT, null);
  }

  void answered(StepTransition work, CallResult answer) {
    Outcome outcome = answer.outcome();
    if (outcome instanceof Done || outcome instanceof Irreversible || outcome instanceof Undone) {
      found(work, outcome);
    } else if (outcome instanceof Refused) {
      boolean watching = work.phase == Phase.WATCHING;
      work.enter(Phase.CLOSED);
      if (!watching) {
        work.say(Milestone.ABANDONED);
      }
    } else if (outcome instanceof Open || outcome instanceof Authorised) {
      // The effect has still to be barred. A settlement stands, in case the effect comes first.
      work.undo = work.undo.suspect(work.undo.settled());
      if (answer.operation() == Operation.ABANDON && outcome instanceof Open) {
        notBarred(work, answer.sentAt());
      }
    }
  }

  private void found(StepTransition work, Outcome outcome) {
    work.learn(outcome.references());
    beginUndo(work);
    work.say(Milestone.LATE_EFFECT_FOUND);
  }

  /** Of an effect that was found after all. */
  void beginUndo(StepTransition work) {
    work.undo = work.undo.late(Lateness.ON_TIME).suspect(false);
    if (work.undo.settled()) {
      work.enter(Phase.SETTLING);
      work.deadline = work.now.plus(timing.longestUndo());
    } else {
      work.enter(Phase.UNDOING);
    }
  }

  private static void notBarred(StepTransition work, Instant asked) {
    if (work.phase == Phase.WATCHING) {
      if (!asked.isBefore(work.since.plus(Timing.WATCH))) {
        work.enter(Phase.CLOSED);
      }
    } else if (!asked.isBefore(requireNonNull(work.deadline))) {
      work.enter(Phase.WATCHING);
      work.say(Milestone.ABANDONED);
    }
  }

  /** A person's retry or settlement takes the order off the list until it is overdue again. */
  void requested(StepTransition work, Event request) {
    if (work.undo.lateness() != Lateness.OVERDUE) {
      return;
    }
    if (request.body() instanceof SettleRequested settlement) {
      work.undo = Undo.FIRST.settledBy(settlement.getReference());
    } else if (request.body() instanceof RetryRequested) {
      // A settlement stands, or a retry of all orders would pay this one twice.
      work.undo = work.undo.late(Lateness.ON_TIME);
    } else {
      return;
    }
    work.causeId = request.id();
    begin(work);
  }

  void tick(StepTransition work) {
    if (dueAt(work.since, work.undo).filter(due -> !work.now.isBefore(due)).isPresent()) {
      work.undo = work.undo.late(Lateness.OVERDUE);
      work.say(Milestone.FAILED, Standing.STUCK, Standing.STILL_IN_DOUBT);
    }
  }

  Optional<Instant> dueAt(Instant since, Undo undo) {
    return undo.lateness() == Lateness.OVERDUE
        ? Optional.empty()
        : Optional.of(since.plus(timing.overdue()));
  }

  /**
   * Abandoning may undo the effect, which would repay what a person has repaid already. So after a
   * settlement it waits until a look has found no effect.
   */
  Operation nextCall(Undo undo) {
    return undo.settled() && !undo.suspect() ? Operation.LOOK_UP : Operation.ABANDON;
  }
}
