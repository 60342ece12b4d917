package dev.roundtrip.runtime.step.rules;

import dev.roundtrip.avro.ParcelScanned;
import dev.roundtrip.runtime.step.rules.Progress.Lateness;
import dev.roundtrip.runtime.step.rules.Progress.Undo;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Standing;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads from one of a step's own events where the step stood once it had said it. Where an event
 * fits two phases, it takes the one in which the provider is asked again.
 */
final class EventRecall {
  /** A doubt that has ended sooner than this was ended by the provider's no. */
  private static final Duration SHORTEST_TIMEOUT = Duration.ofSeconds(1);

  private final StepPolicy policy;
  private final Timing timing;

  EventRecall(StepPolicy policy, Timing timing) {
    this.policy = policy;
    this.timing = timing;
  }

  void recall(RunsTransition order, Event said) {
    Part part = said.part();
    int number = part == null ? Run.CHECKOUT : part.number();
    if (part != null) {
      order.sharing(part, said.context().amount());
    }
    Optional<Milestone> milestone =
        Part.PROVIDER.equals(part) ? Optional.empty() : policy.milestoneOf(said);
    if (policy.division() == StepPolicy.Division.AMOUNTS) {
      AccountRecall.recall(order, number, milestone.orElse(null), said);
    }
    StepTransition work = order.rules.transition(order.get(number).progress(), said.time());
    work.recall(said);
    milestone.ifPresent(reached -> enter(work, reached, said));
    order.put(order.get(number).after(new StepDecision(work.decide().progress(), List.of(said))));
    if (policy.division() == StepPolicy.Division.LABELS) {
      recallParcel(order, number, milestone.isPresent(), said);
    }
  }

  private void enter(StepTransition work, Milestone milestone, Event said) {
    switch (milestone) {
      case STARTED -> {
        work.enter(Phase.STARTED);
        work.deadline = work.now.plus(timing.deadline());
      }
      case DONE -> work.enter(Phase.DONE);
      case TAKEN -> {
        work.undo = Undo.FIRST;
        work.enter(
            work.context.amount() == 0 && !work.mode().manual() ? Phase.SKIPPED : Phase.DONE);
      }
      case SKIPPED -> work.enter(Phase.SKIPPED);
      case FAILED -> failed(work, said.standing());
      case LATE_EFFECT_FOUND -> new DoubtRules(timing).beginUndo(work);
      case ABANDONED -> {
        Duration waited = Duration.between(work.since, work.now);
        boolean mayBeUnbarred =
            waited.compareTo(SHORTEST_TIMEOUT) >= 0 || waited.compareTo(timing.timeout()) >= 0;
        work.enter(mayBeUnbarred ? Phase.WATCHING : Phase.CLOSED);
      }
      case UNDONE -> {
        work.undo = work.undo.refusable(false);
        work.enter(Phase.UNDONE);
      }
      case UNDO_DELAYED -> {
        stayOrEnter(
            work, Standing.DISPUTED.equals(said.trouble()) ? Phase.WITHHELD : Phase.UNDOING);
        work.undo = work.undo.late(Lateness.DELAYED);
      }
      case UNDO_FAILED -> undoFailed(work, said.trouble());
      case UNDO_RETRIED -> work.enter(Phase.RETRYING);
      case UNDO_SETTLED, NO_LONGER_DUE, REDUCED, NOTHING_TO_UNDO -> work.enter(Phase.CLOSED);
      case CANCEL_REFUSED -> {
        work.undo = work.undo.refusable(true);
        // The checkout says it without a label of its own when another parcel has gone.
        boolean ownLabel = work.phase != Phase.SKIPPED && work.phase != Phase.WITHHELD;
        work.enter(ownLabel ? Phase.GONE : Phase.SKIPPED);
        work.cause = ownLabel ? work.cause : null;
      }
      case AWAITED -> work.enter(Phase.AWAITING);
      case SECURED -> work.enter(Phase.SECURED);
      case DUE -> work.enter(Phase.DUE);
      case CAPTURE_OVERDUE -> {
        stayOrEnter(work, Phase.CAPTURING);
        work.undo = work.undo.late(Lateness.OVERDUE);
      }
    }
  }

  private void failed(StepTransition work, Standing standing) {
    switch (standing) {
      case IN_DOUBT -> {
        work.undo = work.undo.late(Lateness.ON_TIME);
        work.enter(Phase.IN_DOUBT);
        work.deadline = work.now.plus(timing.timeout());
      }
      case STUCK -> work.undo = work.undo.late(Lateness.OVERDUE);
      default -> work.enter(Phase.CLOSED);
    }
  }

  private static void undoFailed(StepTransition work, @Nullable String trouble) {
    boolean wasTried =
        work.phase == Phase.UNDOING || work.phase == Phase.RETRYING || work.phase == Phase.WITHHELD;
    if (work.phase == Phase.RETRYING && !work.mode().manual()) {
      work.undo = work.undo.again();
    } else if (work.phase == Phase.CLOSED) {
      work.undo = work.undo.settledBy("");
    }
    if (wasTried && UndoRules.OVERDUE.equals(trouble)) {
      stayOrEnter(work, Phase.UNDOING);
      work.undo = work.undo.late(Lateness.OVERDUE);
    } else {
      work.enter(Phase.STUCK);
    }
  }

  private static void stayOrEnter(StepTransition work, Phase phase) {
    if (work.phase != phase) {
      work.enter(phase);
    }
  }

  private static void recallParcel(
      RunsTransition order, int number, boolean milestone, Event said) {
    Run run = order.get(number);
    if (said.body() instanceof ParcelScanned scanned) {
      order.put(run.scanned(scanned.getStatus()).reviewing(null));
    } else if (!milestone) {
      order.put(run.reviewing(null));
    } else if (number == Part.FIRST_PARCEL.number() && order.checkout().phase() == Phase.DONE) {
      order.change(Run.CHECKOUT, work -> work.enter(Phase.SKIPPED));
    }
  }

  /** The end of a watch has no event. One that should have ended long ago is taken to have. */
  static void endOldWatches(RunsTransition order) {
    for (Run run : order.all()) {
      if (run.phase() == Phase.WATCHING
          && run.progress().since().plus(Timing.WATCH.multipliedBy(2)).isBefore(order.now)) {
        order.change(run.number(), work -> work.enter(Phase.CLOSED));
      }
    }
  }
}
