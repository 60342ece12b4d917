package dev.roundtrip.runtime.step.rules;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Outcome.Authorised;
import dev.roundtrip.runtime.step.Outcome.Done;
import dev.roundtrip.runtime.step.Outcome.Irreversible;
import dev.roundtrip.runtime.step.Outcome.Open;
import dev.roundtrip.runtime.step.Outcome.Refused;
import dev.roundtrip.runtime.step.Outcome.Undone;
import dev.roundtrip.runtime.step.rules.Progress.Lateness;
import dev.roundtrip.runtime.step.rules.Progress.Undo;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Standing;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * An effect that is secured now and taken later: when the order service asks, or before it lapses.
 * A capture has no deadline, because the parcel may be waiting or gone. Giving up goes through a
 * doubt, which bars the effect or finds it taken.
 */
final class CaptureRules {
  private static final Duration LONGEST_MARGIN = Duration.ofDays(1);
  private static final int MARGINS_IN_A_LIFE = 4;

  private final Timing timing;
  private final DoubtRules doubting;

  CaptureRules(Timing timing, DoubtRules doubting) {
    this.timing = timing;
    this.doubting = doubting;
  }

  static void begin(StepTransition work, Authorised authorised) {
    work.context =
        work.context.under(requireNonNull(work.context.terms()).lapsingAt(authorised.lapsesAt()));
    // The authorisation may have ended while the answer was on its way.
    work.enter(work.prompted ? Phase.VERIFYING : Phase.SECURED);
    work.say(Milestone.SECURED);
  }

  static void requested(StepTransition work, Event request) {
    if (work.phase == Phase.SECURED || work.phase == Phase.VERIFYING) {
      work.causeId = request.id();
      work.enter(Phase.CAPTURING);
    }
  }

  static void prompted(StepTransition work) {
    if (work.phase == Phase.SECURED) {
      work.enter(Phase.VERIFYING);
    } else {
      work.prompted = true;
    }
  }

  void answered(StepTransition work, Outcome outcome) {
    work.learn(outcome.references());
    if (tookOnlyPart(outcome)) {
      refusePart(work);
    } else if (outcome instanceof Done || outcome instanceof Irreversible) {
      work.undo = Undo.FIRST;
      work.enter(Phase.DONE);
      work.say(Milestone.TAKEN);
    } else if (outcome instanceof Refused && work.context.amount() == 0) {
      // Reductions have left nothing to take, and the authorisation is released.
      work.undo = Undo.FIRST;
      work.enter(Phase.SKIPPED);
      work.say(Milestone.TAKEN);
    } else if (outcome instanceof Refused refusal) {
      doubting.giveUp(work, work.failure(refusal.reason(), refusal.code()));
    } else if (outcome instanceof Undone || outcome instanceof Open) {
      doubting.giveUp(work, work.failure(Failure.REFUSED, StepRules.UNDONE_AT_PROVIDER));
    } else if (outcome instanceof Authorised
        && work.phase == Phase.VERIFYING
        && !work.takePrompt()) {
      work.enter(Phase.SECURED);
    }
  }

  static boolean tookOnlyPart(Outcome outcome) {
    return outcome.references().containsKey(Context.CAPTURED_IN_PART);
  }

  /** The rest can no longer be taken, so the order is not paid. The doubt finds what to undo. */
  void refusePart(StepTransition work) {
    doubting.giveUp(work, work.failure(Failure.REFUSED, "captured_in_part"));
  }

  void tick(StepTransition work) {
    if (work.phase != Phase.CAPTURING) {
      if (work.reached(captureBy(work.context))) {
        work.enter(Phase.CAPTURING);
      }
    } else if (overdueAt(work.since, work.undo).filter(work::reached).isPresent()) {
      work.undo = work.undo.late(Lateness.OVERDUE);
      work.say(Milestone.CAPTURE_OVERDUE, Standing.CAPTURE_OVERDUE);
    }
  }

  static Operation nextCall(Context context, int tries) {
    if (context.amount() == 0) {
      return Operation.ABANDON;
    }
    return tries % 2 == 0 ? Operation.CAPTURE : Operation.LOOK_UP;
  }

  Optional<Instant> overdueAt(Instant since, Undo undo) {
    return undo.lateness() == Lateness.OVERDUE
        ? Optional.empty()
        : Optional.of(since.plus(timing.overdue()));
  }

  /** Early enough for an outage to end, or for a person to be called, before it lapses. */
  static Instant captureBy(Context context) {
    Instant lapsesAt = requireNonNull(context.lapsesAt());
    Duration share = Duration.between(context.placedAt(), lapsesAt).dividedBy(MARGINS_IN_A_LIFE);
    return lapsesAt.minusMillis(Math.min(share.toMillis(), LONGEST_MARGIN.toMillis()));
  }
}
