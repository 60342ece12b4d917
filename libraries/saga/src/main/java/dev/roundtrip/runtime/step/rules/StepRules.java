package dev.roundtrip.runtime.step.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.avro.SettleRequested;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Outcome.Blocked;
import dev.roundtrip.runtime.step.Outcome.Done;
import dev.roundtrip.runtime.step.Outcome.Irreversible;
import dev.roundtrip.runtime.step.Outcome.Open;
import dev.roundtrip.runtime.step.Outcome.Refused;
import dev.roundtrip.runtime.step.Outcome.Skipped;
import dev.roundtrip.runtime.step.Outcome.Undone;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a step does when a neighbour speaks, its provider answers or time passes.
 *
 * <p>The invariant: an effect is asked for only after its id is committed, and a step that has
 * given up does not rest until it knows that the effect never happened, has undone it, or has told
 * a person. It relies on at most one call for an order being in flight at a time.
 */
public final class StepRules {
  private final String step;
  private final StepPolicy policy;
  private final Timing timing;
  private final DoubtRules doubting;
  private final UndoRules undoing;

  public StepRules(String step, StepPolicy policy, Timing timing) {
    this.step = step;
    this.policy = policy;
    this.timing = timing;
    this.doubting = new DoubtRules(timing);
    this.undoing = new UndoRules(timing);
  }

  /** Whether {@link #hear} could do anything with the event. Most are not for this step. */
  public boolean concerns(Event event) {
    return step.equals(event.addressedTo())
        || (event.signal() != Signal.NOTE && fromBefore(event))
        || (event.signal() == Signal.GAVE_UP && event.route().leads(step, event.step()));
  }

  /** Reacts to another service's event. {@code progress} is null if the step has not started. */
  public Optional<Decision> hear(@Nullable Progress progress, Event event, Instant now) {
    if (!concerns(event)) {
      return Optional.empty();
    }
    if (progress == null) {
      return begin(event, now);
    }
    StepTransition work = draft(progress, now);
    if (event.signal() == Signal.GAVE_UP) {
      neighbourGaveUp(work, event);
    } else if (event.signal() == Signal.NOTE && current(event, progress)) {
      if (work.phase == Phase.IN_DOUBT) {
        doubting.requested(work, event);
      } else {
        undoing.requested(work, event);
      }
    }
    return Optional.of(work.decide());
  }

  /**
   * Whether a person's retry or settlement has yet to be acted on, however often it is read. Its
   * cause is the step's call for a person. Acting on it takes the step at least two events further
   * before a person is needed again, or one if the step still holds the settlement. So a request
   * that has merely crossed one event on its way still counts.
   */
  private boolean current(Event request, Progress progress) {
    String cause = requireNonNullElse(request.causeId(), "");
    if (!cause.startsWith(progress.orderId() + '/' + step + '/')) {
      // In format 1 a request follows whatever event came last, and only its time tells.
      return !request.time().isBefore(progress.since());
    }
    boolean held =
        request.body() instanceof SettleRequested settlement
            && settlement.getReference().equals(progress.undoSoFar().settlement());
    return cause.equals(Event.id(progress.orderId(), step, progress.sequence()))
        || (!held && cause.equals(Event.id(progress.orderId(), step, progress.sequence() - 1)));
  }

  private Optional<Decision> begin(Event event, Instant now) {
    boolean start = event.signal() == Signal.DONE;
    // Topics overtake each other. If the step after gave up first, close, so as never to start.
    boolean overtaken = event.signal() == Signal.GAVE_UP && !fromBefore(event);
    if (!start && !overtaken) {
      return Optional.empty();
    }
    StepTransition work =
        draft(
            new Progress(
                event.orderId(),
                Phase.PREPARING,
                now,
                0,
                event.id(),
                event.route(),
                event.context(),
                null,
                null,
                null),
            now);
    if (overtaken) {
      giveUp(work, event.cause());
    } else {
      applyDeadlines(work);
    }
    return Optional.of(work.decide());
  }

  private void neighbourGaveUp(StepTransition work, Event event) {
    switch (work.phase) {
      case PREPARING, STARTED, SKIPPED, DONE -> {
        work.causeId = event.id();
        work.learn(event.context().references());
        work.undo =
            work.undo.refusable(
                policy.mayRefuseCancellation()
                    && event.step().equals(Route.ORDER)
                    && work.phase == Phase.DONE);
        giveUp(work, event.cause());
      }
      default -> {
        if (fromBefore(event)) {
          undoing.restOfOrderUndone(work, event);
        }
      }
    }
  }

  private void giveUp(StepTransition work, @Nullable Failure cause) {
    work.blame(cause);
    switch (work.phase) {
      case DONE -> work.enter(Phase.UNDOING);
      case STARTED -> doubting.begin(work);
      default -> close(work);
    }
  }

  private static void close(StepTransition work) {
    work.enter(Phase.CLOSED);
    work.say(Milestone.FAILED);
  }

  /** Takes in a provider's answer, which may be to a call made in an earlier phase. */
  public Decision answered(Progress progress, CallResult answer, Instant now) {
    StepTransition work = draft(progress, now);
    switch (work.phase) {
      case PREPARING -> prepared(work, answer);
      case STARTED -> executed(work, answer.outcome());
      case IN_DOUBT, WATCHING -> doubting.answered(work, answer);
      default -> undoing.answered(work, answer);
    }
    return work.decide();
  }

  private void prepared(StepTransition work, CallResult answer) {
    Outcome outcome = answer.outcome();
    Instant deadline = requireNonNullElse(work.deadline, answer.sentAt().plus(timing.deadline()));
    if (outcome instanceof Open) {
      // Record the id before asking for the effect. Idempotency keys expire and searches lag, so
      // after a long outage only the id can settle what happened.
      work.learn(outcome.references());
      work.enter(Phase.STARTED);
      work.deadline = deadline;
      work.say(Milestone.STARTED);
    } else if (outcome instanceof Skipped) {
      work.enter(Phase.SKIPPED);
      work.say(Milestone.SKIPPED);
    } else if (outcome instanceof Refused refusal) {
      refused(work, refusal);
    } else {
      work.deadline = outcome instanceof Blocked ? null : deadline;
    }
  }

  private void executed(StepTransition work, Outcome outcome) {
    work.learn(outcome.references());
    if (outcome instanceof Done || outcome instanceof Irreversible) {
      work.enter(Phase.DONE);
      work.say(Milestone.DONE);
    } else if (outcome instanceof Refused refusal) {
      refused(work, refusal);
    } else if (outcome instanceof Undone) {
      giveUp(work, new Failure(step, Failure.REFUSED, "undone_at_provider"));
    } else if (outcome instanceof Blocked) {
      work.deadline = work.now.plus(timing.deadline());
    }
  }

  private void refused(StepTransition work, Refused refusal) {
    work.blame(new Failure(step, refusal.reason(), refusal.code()));
    close(work);
  }

  /** Applies whatever has fallen due by {@link #dueAt}. */
  public Decision tick(Progress progress, Instant now) {
    StepTransition work = draft(progress, now);
    switch (work.phase) {
      case PREPARING, STARTED -> applyDeadlines(work);
      case IN_DOUBT -> doubting.tick(work);
      case UNDOING -> undoing.tick(work);
      case RETRYING, SETTLING, RECHECKING -> undoing.tickLooking(work);
      default -> {}
    }
    return work.decide();
  }

  private void applyDeadlines(StepTransition work) {
    if (work.context.holdExpired(work.now)) {
      giveUp(work, Failure.of(Route.INVENTORY, Failure.HOLD_EXPIRED));
    } else if (work.deadline != null && !work.now.isBefore(work.deadline)) {
      giveUp(work, Failure.of(step, Failure.TIMED_OUT));
    }
  }

  /** Our own downtime fails no good order: there is time to look once more. */
  public Decision resume(Progress progress, Instant now) {
    StepTransition work = draft(progress, now);
    Instant grace = now.plus(timing.grace());
    if ((work.phase == Phase.PREPARING || work.phase == Phase.STARTED)
        && work.deadline != null
        && work.deadline.isBefore(grace)) {
      work.deadline = grace;
    } else if (work.phase == Phase.SETTLING && work.deadline != null) {
      // The gap may be a jump of the clock, in which the last undo call had no time to land.
      work.deadline = now.plus(timing.longestUndo());
    }
    return work.decide();
  }

  /** The provider has listed this order's undo as failed. */
  public Decision undoFailedLate(Progress progress, Instant now) {
    StepTransition work = draft(progress, now);
    undoing.failedLate(work);
    return work.decide();
  }

  /** When {@link #tick} will next have something to do. */
  public Optional<Instant> dueAt(Progress progress) {
    return switch (progress.phase()) {
      case PREPARING, STARTED ->
          Stream.of(progress.deadline(), progress.context().holdExpiresAt())
              .filter(Objects::nonNull)
              .min(Comparator.naturalOrder());
      case IN_DOUBT -> doubting.dueAt(progress.since(), progress.undoSoFar());
      case UNDOING -> undoing.dueAt(progress.since(), progress.undoSoFar().lateness());
      case RETRYING, SETTLING, RECHECKING -> Optional.of(undoing.lookOverdueAt(progress.since()));
      default -> Optional.empty();
    };
  }

  /** The call to make, after so many in this phase have settled nothing. None means at rest. */
  public Optional<Operation> nextCall(Progress progress, int tries) {
    return switch (progress.phase()) {
      case PREPARING -> Optional.of(Operation.PREPARE);
      // In turns: a provider may replay a stored error to every repeat, or answer only one of them.
      case STARTED -> Optional.of(tries % 2 == 0 ? Operation.EXECUTE : Operation.LOOK_UP);
      case IN_DOUBT, WATCHING -> Optional.of(doubting.nextCall(progress.undoSoFar()));
      case UNDOING -> Optional.of(Operation.COMPENSATE);
      case CHECKING, RETRYING, SETTLING, RECHECKING -> Optional.of(Operation.LOOK_UP);
      case AWAITING, DONE, SKIPPED, STUCK, UNDONE, GONE, CLOSED -> Optional.empty();
    };
  }

  private boolean fromBefore(Event event) {
    return event.route().leads(event.step(), step);
  }

  private StepTransition draft(Progress progress, Instant now) {
    return new StepTransition(step, policy, progress, now);
  }
}
