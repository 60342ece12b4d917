package dev.roundtrip.runtime.step.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.avro.RetryRequested;
import dev.roundtrip.avro.SettleRequested;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Outcome.Blocked;
import dev.roundtrip.runtime.step.Outcome.Done;
import dev.roundtrip.runtime.step.Outcome.Irreversible;
import dev.roundtrip.runtime.step.Outcome.Pending;
import dev.roundtrip.runtime.step.Outcome.Refused;
import dev.roundtrip.runtime.step.Outcome.Undone;
import dev.roundtrip.runtime.step.Outcome.Unknown;
import dev.roundtrip.runtime.step.rules.Progress.Lateness;
import dev.roundtrip.schemas.Event;
import java.time.Instant;
import java.util.Optional;

/** The way back, from the first undo call to a person's retry or settlement. */
final class UndoRules {
  private static final String PENDING = "pending";
  private static final String SLOW = "slow";
  static final String OVERDUE = "overdue";
  static final String FAILED_LATER = "failed_later";
  private static final String IRREVERSIBLE = "irreversible";
  private static final String NOT_FOUND = "not_found";

  private final Timing timing;

  UndoRules(Timing timing) {
    this.timing = timing;
  }

  void answered(StepTransition work, CallResult answer) {
    Outcome outcome = answer.outcome();
    if (work.phase == Phase.UNDOING && answer.operation() == Operation.COMPENSATE) {
      compensated(work, outcome);
    } else if (answer.operation() == Operation.LOOK_UP
        // One left over from an earlier phase may be older than what a person has acted on.
        && !answer.sentAt().isBefore(work.since)
        && !(outcome instanceof Unknown || outcome instanceof Blocked)) {
      switch (work.phase) {
        case RETRYING, SETTLING, RECHECKING -> looked(work, answer);
        default -> {}
      }
    }
  }

  private static void compensated(StepTransition work, Outcome outcome) {
    work.learn(outcome.references());
    if (outcome instanceof Undone) {
      undone(work);
    } else if (outcome instanceof Irreversible) {
      irreversible(work);
    } else if (outcome instanceof Refused refusal) {
      stuck(work, requireNonNullElse(refusal.code(), refusal.reason()));
    } else if (work.undo.lateness() == Lateness.ON_TIME) {
      delayed(
          work,
          outcome instanceof Unknown unknown
              ? unknown.code()
              : outcome instanceof Blocked blocked ? blocked.code() : PENDING);
    }
  }

  /** Acts on what the provider really shows, so that nothing is paid twice. */
  private static void looked(StepTransition work, CallResult answer) {
    Outcome outcome = answer.outcome();
    work.learn(outcome.references());
    if (outcome instanceof Undone && work.phase == Phase.RECHECKING) {
      restUnlessSuspect(work);
    } else if (outcome instanceof Undone) {
      undone(work);
    } else if (outcome instanceof Pending) {
      work.enter(Phase.UNDOING);
      delayed(work, PENDING);
    } else if (work.phase == Phase.SETTLING
        && !(outcome instanceof Irreversible && work.undo.refusable())) {
      if (work.deadline == null || !answer.sentAt().isBefore(work.deadline)) {
        work.enter(Phase.CLOSED);
        work.say(Milestone.UNDO_SETTLED);
      }
    } else if (outcome instanceof Irreversible) {
      irreversible(work);
    } else if (work.phase == Phase.RETRYING && outcome instanceof Done) {
      work.undo = work.undo.again();
      work.enter(Phase.UNDOING);
    } else {
      stuck(work, outcome instanceof Done ? FAILED_LATER : NOT_FOUND);
    }
  }

  /** A person asks for a retry or a settlement. Both count only while a person is needed. */
  void requested(StepTransition work, Event request) {
    boolean overdue = work.phase == Phase.UNDOING && work.undo.lateness() == Lateness.OVERDUE;
    if (work.phase != Phase.STUCK && !overdue) {
      return;
    }
    if (request.body() instanceof SettleRequested settlement) {
      work.causeId = request.id();
      work.undo = work.undo.settledBy(settlement.getReference());
      work.enter(Phase.SETTLING);
      // An overdue undo was still being tried, and its last call may yet land.
      work.deadline = overdue ? work.now.plus(timing.longestUndo()) : null;
    } else if (request.body() instanceof RetryRequested) {
      work.causeId = request.id();
      work.enter(Phase.RETRYING);
      work.say(Milestone.UNDO_RETRIED);
    }
  }

  /**
   * The step before has given up, so the order can no longer stand, whatever became of the parcel.
   */
  void restOfOrderUndone(StepTransition work, Event event) {
    work.undo = work.undo.refusable(false);
    if (work.phase == Phase.GONE) {
      work.causeId = event.id();
      stuck(work, IRREVERSIBLE);
    }
  }

  void failedLate(StepTransition work) {
    switch (work.phase) {
      case UNDONE -> work.enter(Phase.RECHECKING);
      case UNDOING, RETRYING, SETTLING, RECHECKING -> work.undo = work.undo.suspect(true);
      default -> {}
    }
  }

  void tick(StepTransition work) {
    if (dueAt(work.since, work.undo.lateness()).filter(due -> !work.now.isBefore(due)).isEmpty()) {
      return;
    }
    if (work.undo.lateness() == Lateness.ON_TIME) {
      delayed(work, SLOW);
    } else {
      // A person is told, and the tries go on.
      work.undo = work.undo.late(Lateness.OVERDUE);
      work.say(Milestone.UNDO_FAILED, OVERDUE);
    }
  }

  /**
   * While the provider cannot be read, the order must not stay off the attention list for ever. A
   * recheck has no such limit: its undo was made, and silence is no sign that it has failed.
   */
  void tickLooking(StepTransition work) {
    if (!work.now.isBefore(lookOverdueAt(work.since))) {
      stuck(work, OVERDUE);
    }
  }

  Instant lookOverdueAt(Instant since) {
    return since.plus(timing.longestUndo()).plus(timing.overdue());
  }

  Optional<Instant> dueAt(Instant since, Lateness lateness) {
    return switch (lateness) {
      case ON_TIME -> Optional.of(since.plus(Timing.UNDO_PATIENCE));
      case DELAYED -> Optional.of(since.plus(timing.overdue()));
      case OVERDUE -> Optional.empty();
    };
  }

  private static void undone(StepTransition work) {
    // The others now act on it, so nothing can be refused if it fails later.
    work.undo = work.undo.refusable(false);
    restUnlessSuspect(work);
    work.say(Milestone.UNDONE);
  }

  /** An answer may be older than a failure that was listed while it was on its way. */
  private static void restUnlessSuspect(StepTransition work) {
    work.enter(work.undo.suspect() ? Phase.RECHECKING : Phase.UNDONE);
    work.undo = work.undo.suspect(false);
  }

  private static void irreversible(StepTransition work) {
    if (work.undo.refusable()) {
      work.enter(Phase.GONE);
      work.say(Milestone.CANCEL_REFUSED);
    } else {
      stuck(work, IRREVERSIBLE);
    }
  }

  static void delayed(StepTransition work, String trouble) {
    work.undo = work.undo.late(Lateness.DELAYED);
    work.say(Milestone.UNDO_DELAYED, trouble);
  }

  static void stuck(StepTransition work, String trouble) {
    work.enter(Phase.STUCK);
    work.say(Milestone.UNDO_FAILED, trouble);
  }
}
