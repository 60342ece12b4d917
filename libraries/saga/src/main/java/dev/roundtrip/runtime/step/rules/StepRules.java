package dev.roundtrip.runtime.step.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.avro.CaptureRequested;
import dev.roundtrip.avro.OrderCancelled;
import dev.roundtrip.avro.OrderFailed;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.avro.SettleRequested;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Outcome.Authorised;
import dev.roundtrip.runtime.step.Outcome.Blocked;
import dev.roundtrip.runtime.step.Outcome.Done;
import dev.roundtrip.runtime.step.Outcome.Irreversible;
import dev.roundtrip.runtime.step.Outcome.Open;
import dev.roundtrip.runtime.step.Outcome.Refused;
import dev.roundtrip.runtime.step.Outcome.Skipped;
import dev.roundtrip.runtime.step.Outcome.Undone;
import dev.roundtrip.runtime.step.Outcome.Unknown;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Terms;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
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
  static final String UNDONE_AT_PROVIDER = "undone_at_provider";

  private final String step;
  private final StepPolicy policy;
  private final Timing timing;
  private final DoubtRules doubting;
  private final UndoRules undoing;
  private final WaitRules waiting;
  private final CaptureRules capturing;

  public StepRules(String step, StepPolicy policy, Timing timing) {
    this.step = step;
    this.policy = policy;
    this.timing = timing;
    this.doubting = new DoubtRules(timing);
    this.undoing = new UndoRules(timing);
    this.waiting = new WaitRules(timing, doubting);
    this.capturing = new CaptureRules(timing, doubting);
  }

  /** Whether {@link #hear} could do anything with the event. Most are not for this step. */
  public boolean concerns(Event event) {
    return step.equals(event.addressedTo())
        || (event.signal() != Signal.NOTE && fromBefore(event))
        || (event.signal() == Signal.GAVE_UP && event.route().leads(step, event.step()))
        || endsManualOrder(event);
  }

  private boolean isRecord(Event event) {
    return event.is(PaymentRecorded.class) && policy.modeOf(event.context()).manual();
  }

  /** A step that never had its turn hears from no neighbour, and may hold a record all the same. */
  private boolean endsManualOrder(Event event) {
    return policy.modeOf(event.context()).manual()
        && (event.is(OrderFailed.class) || event.is(OrderCancelled.class));
  }

  /** Reacts to another service's event. {@code progress} is null if the step has not started. */
  public Optional<StepDecision> hear(@Nullable Progress progress, Event event, Instant now) {
    if (!concerns(event)) {
      return Optional.empty();
    }
    if (progress == null) {
      return begin(event, now);
    }
    StepTransition work = transition(progress, now);
    // A record may come after the step before gave up, so only the order's end settles it.
    boolean turnNeverCame = work.phase == Phase.RECORDED && fromBefore(event);
    if (event.signal() == Signal.GAVE_UP && !turnNeverCame) {
      neighbourGaveUp(work, event);
    } else if (isRecord(event)) {
      ManualRules.record(work, event);
    } else if (event.is(CaptureRequested.class)) {
      CaptureRules.requested(work, event);
    } else if (work.phase == Phase.RECORDED) {
      turnOrEnd(work, event);
    } else if (event.signal() == Signal.NOTE && current(event, progress)) {
      if (work.phase == Phase.IN_DOUBT) {
        doubting.requested(work, event);
      } else {
        undoing.requested(work, event);
      }
    }
    return Optional.of(decide(work));
  }

  private void turnOrEnd(StepTransition work, Event event) {
    if (event.signal() == Signal.DONE && fromBefore(event)) {
      work.causeId = event.id();
      work.context = event.context().with(work.context.references());
      ManualRules.begin(work);
    } else if (endsManualOrder(event)) {
      work.causeId = event.id();
      work.close(event.cause());
    }
  }

  /**
   * Whether a person's retry or settlement has yet to be acted on, however often it is read. Its
   * cause is the step's call for a person. Acting on it takes the step at least two events further
   * before a person is needed again, or one if the step still holds the settlement. So a request
   * that has merely crossed one event on its way still counts.
   */
  private boolean current(Event request, Progress progress) {
    String series = progress.context().seriesOf(step);
    String cause = requireNonNullElse(request.causeId(), "");
    if (!cause.startsWith(progress.orderId() + '/' + series + '/')) {
      // In format 1 a request follows whatever event came last, and only its time tells.
      return !request.time().isBefore(progress.since());
    }
    boolean held =
        request.body() instanceof SettleRequested settlement
            && settlement.getReference().equals(progress.undoSoFar().settlement());
    return cause.equals(progress.lastEventOf(step))
        || (!held && cause.equals(Event.id(progress.orderId(), series, progress.sequence() - 1)));
  }

  private Optional<StepDecision> begin(Event event, Instant now) {
    boolean start = event.signal() == Signal.DONE;
    // Topics overtake each other. If the step after gave up first, close, so as never to start.
    boolean overtaken = event.signal() == Signal.GAVE_UP && !fromBefore(event);
    if (!start && !overtaken && !isRecord(event)) {
      return Optional.empty();
    }
    StepTransition work = transition(Progress.beginning(event, now), now);
    if (overtaken) {
      giveUp(work, event.cause());
    } else if (isRecord(event)) {
      ManualRules.record(work, event);
    } else if (work.mode() == Terms.Mode.PAID && work.context.amount() > 0) {
      // Its record was written with the order, and has only been overtaken.
      work.enter(Phase.AWAITING);
    } else if (work.mode().manual()) {
      ManualRules.begin(work);
    } else if (policy.division() == StepPolicy.Division.LABELS && work.context.labelsAtPacking()) {
      work.enter(Phase.SKIPPED);
      work.say(Milestone.SKIPPED);
    } else {
      applyDeadlines(work);
    }
    return Optional.of(decide(work));
  }

  private void neighbourGaveUp(StepTransition work, Event event) {
    switch (work.phase) {
      case PREPARING,
          STARTED,
          SKIPPED,
          DONE,
          AWAITING,
          CHECKING,
          SECURED,
          VERIFYING,
          CAPTURING,
          DUE,
          RECORDED -> {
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

  /**
   * Gives up a part that has not given up yet. An effect that stands may refuse, if that is
   * allowed.
   */
  void givePartUp(StepTransition work, Event request, boolean refusable) {
    switch (work.phase) {
      case PREPARING, STARTED, DONE -> {
        work.causeId = request.id();
        work.undo = work.undo.refusable(refusable && work.phase == Phase.DONE);
        giveUp(
            work, requireNonNullElse(request.cause(), Failure.of(Route.ORDER, Failure.CANCELLED)));
      }
      default -> {
        if (!refusable) {
          undoing.restOfOrderUndone(work, request);
        }
      }
    }
  }

  private void giveUp(StepTransition work, @Nullable Failure cause) {
    work.blame(cause);
    switch (work.phase) {
      case DONE -> work.enter(Phase.UNDOING);
      case STARTED, CHECKING, SECURED, VERIFYING, CAPTURING -> doubting.giveUp(work, cause);
      case AWAITING -> {
        if (work.mode().manual()) {
          work.close(cause);
        } else {
          doubting.giveUp(work, cause);
        }
      }
      case DUE -> {
        work.enter(Phase.CLOSED);
        work.say(Milestone.NO_LONGER_DUE);
      }
      default -> work.close(cause);
    }
  }

  /** Takes in a provider's answer, which may be to a call made in an earlier phase. */
  public StepDecision answered(Progress progress, CallResult answer, Instant now) {
    StepTransition work = transition(progress, now);
    switch (work.phase) {
      case PREPARING -> prepared(work, answer);
      case STARTED, CHECKING -> executed(work, answer);
      case VERIFYING, CAPTURING -> capturing.answered(work, answer.outcome());
      case IN_DOUBT, WATCHING -> doubting.answered(work, answer);
      default -> undoing.answered(work, answer);
    }
    return work.decide();
  }

  /** Somebody has taken less than is owed, so a capture that is still to be made never can be. */
  void takenInPart(StepTransition work, long amount) {
    work.learn(Map.of(Context.CAPTURED_IN_PART, Long.toString(amount)));
    if (work.phase == Phase.VERIFYING || work.phase == Phase.CAPTURING) {
      capturing.refusePart(work);
    }
  }

  private void prepared(StepTransition work, CallResult answer) {
    Outcome outcome = answer.outcome();
    Instant deadline = requireNonNullElse(work.deadline, answer.sentAt().plus(timing.deadline()));
    if (outcome instanceof Open && work.mode().waits()) {
      work.learn(outcome.references());
      WaitRules.begin(work);
    } else if (outcome instanceof Open) {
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

  private void executed(StepTransition work, CallResult answer) {
    Outcome outcome = answer.outcome();
    work.learn(outcome.references());
    if (CaptureRules.tookOnlyPart(outcome)) {
      capturing.refusePart(work);
    } else if (outcome instanceof Done || outcome instanceof Irreversible) {
      work.enter(Phase.DONE);
      work.say(Milestone.DONE);
    } else if (outcome instanceof Refused refusal) {
      refused(work, refusal);
    } else if (outcome instanceof Undone) {
      giveUp(work, work.failure(Failure.REFUSED, UNDONE_AT_PROVIDER));
    } else if (outcome instanceof Authorised authorised && work.capturesLater()) {
      CaptureRules.begin(work, authorised);
    } else if (work.phase == Phase.CHECKING) {
      if (outcome instanceof Blocked) {
        waiting.heldUp(work);
      } else if (!(outcome instanceof Unknown)) {
        waiting.notYet(work, answer.sentAt());
      }
    } else if (outcome instanceof Blocked) {
      work.deadline = work.now.plus(timing.deadline());
    }
  }

  private static void refused(StepTransition work, Refused refusal) {
    work.close(work.failure(refusal.reason(), refusal.code()));
  }

  /** Applies whatever has fallen due by {@link #dueAt}. */
  public StepDecision tick(Progress progress, Instant now) {
    StepTransition work = transition(progress, now);
    switch (work.phase) {
      case PREPARING, STARTED -> applyDeadlines(work);
      case AWAITING, CHECKING -> waiting.tick(work);
      case SECURED, VERIFYING, CAPTURING -> capturing.tick(work);
      case IN_DOUBT -> doubting.tick(work);
      case UNDOING -> undoing.tick(work);
      case RETRYING, SETTLING -> undoing.tickLooking(work);
      default -> {}
    }
    return work.decide();
  }

  private void applyDeadlines(StepTransition work) {
    if (work.context.holdExpired(work.now)) {
      holdReleased(work);
    } else if (work.deadline != null && !work.now.isBefore(work.deadline)) {
      giveUp(work, Failure.of(step, Failure.TIMED_OUT));
    }
  }

  void holdReleased(StepTransition work) {
    if (work.phase == Phase.PREPARING || work.phase == Phase.STARTED) {
      giveUp(work, Failure.of(Route.INVENTORY, Failure.HOLD_EXPIRED));
    }
  }

  /** Our own downtime fails no good order: there is time to look once more. */
  public StepDecision resume(Progress progress, Instant now) {
    StepTransition work = transition(progress, now);
    Instant grace = now.plus(timing.grace());
    if ((work.phase == Phase.PREPARING
            || work.phase == Phase.STARTED
            || work.phase == Phase.CHECKING)
        && work.deadline != null
        && work.deadline.isBefore(grace)) {
      work.deadline = grace;
    } else if (work.phase == Phase.SETTLING && work.deadline != null) {
      // The gap may be a jump of the clock, in which the last undo call had no time to land.
      work.deadline = now.plus(timing.longestUndo());
    }
    return work.decide();
  }

  /**
   * Time that the record may have forgotten does not count against an effect that is still to come.
   *
   * @param retimed the order's context, with its times begun again at {@code start}
   */
  StepDecision retimed(Progress progress, Context retimed, Instant start, Instant now) {
    StepTransition work = transition(progress, now);
    switch (work.phase) {
      case PREPARING, STARTED, CHECKING -> {
        work.context = retimed;
        Instant deadline = start.plus(timing.deadline());
        if (work.deadline != null && work.deadline.isBefore(deadline)) {
          work.deadline = deadline;
        }
      }
      case AWAITING -> {
        if (!retimed.equals(work.context)) {
          work.context = retimed;
          // The buyer may have paid meanwhile.
          waiting.prompted(work);
        }
      }
      default -> {}
    }
    return work.decide();
  }

  /** Something may have changed at the provider. Whoever says so, only a look decides. */
  public StepDecision prompted(Progress progress, Instant now) {
    StepTransition work = transition(progress, now);
    switch (work.phase) {
      case AWAITING, CHECKING -> waiting.prompted(work);
      case STARTED -> work.prompted = work.capturesLater();
      case SECURED, VERIFYING -> CaptureRules.prompted(work);
      default -> undoing.failedLate(work);
    }
    return work.decide();
  }

  /** When {@link #tick} will next have something to do. */
  public Optional<Instant> dueAt(Progress progress) {
    return switch (progress.phase()) {
      case PREPARING, STARTED ->
          Stream.of(progress.deadline(), progress.context().holdExpiresAt())
              .filter(Objects::nonNull)
              .min(Comparator.naturalOrder());
      case AWAITING -> Optional.ofNullable(progress.context().payBy());
      case CHECKING -> Optional.ofNullable(progress.deadline());
      case SECURED, VERIFYING -> Optional.of(CaptureRules.captureBy(progress.context()));
      case CAPTURING -> capturing.overdueAt(progress.since(), progress.undoSoFar());
      case IN_DOUBT -> doubting.dueAt(progress.since(), progress.undoSoFar());
      case UNDOING -> undoing.dueAt(progress.since(), progress.undoSoFar().lateness());
      case RETRYING, SETTLING -> Optional.of(undoing.lookOverdueAt(progress.since()));
      default -> Optional.empty();
    };
  }

  /** The call to make, after so many in this phase have settled nothing. None means at rest. */
  public Optional<Operation> nextCall(Progress progress, int tries) {
    return switch (progress.phase()) {
      case PREPARING -> Optional.of(Operation.PREPARE);
      // In turns: a provider may replay a stored error to every repeat, or answer only one of them.
      case STARTED -> Optional.of(tries % 2 == 0 ? Operation.EXECUTE : Operation.LOOK_UP);
      case CAPTURING -> Optional.of(CaptureRules.nextCall(progress.context(), tries));
      case IN_DOUBT, WATCHING -> Optional.of(doubting.nextCall(progress.undoSoFar()));
      case UNDOING -> Optional.of(Operation.COMPENSATE);
      case CHECKING, VERIFYING, RETRYING, SETTLING, RECHECKING -> Optional.of(Operation.LOOK_UP);
      case AWAITING, SECURED, DUE, RECORDED, DONE, SKIPPED, STUCK, UNDONE, GONE, CLOSED, WITHHELD ->
          Optional.empty();
    };
  }

  static StepDecision decide(StepTransition work) {
    if (work.mode().manual()) {
      ManualRules.conclude(work);
    }
    return work.decide();
  }

  private boolean fromBefore(Event event) {
    return event.route().leads(event.step(), step);
  }

  StepTransition transition(Progress progress, Instant now) {
    return new StepTransition(step, policy, progress, now);
  }
}
