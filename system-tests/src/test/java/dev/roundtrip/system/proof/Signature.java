package dev.roundtrip.system.proof;

import dev.roundtrip.avro.RetryRequested;
import dev.roundtrip.avro.SettleRequested;
import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.order.rules.Balance;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.TimelineEntry;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.rules.CallResult;
import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.runtime.step.rules.Progress;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Terms;
import java.time.Instant;
import java.util.List;

/**
 * What makes two worlds the same state, which keeps the search finite. Every field of a world
 * counts, however deep, unless it is listed here with the reason why less of it is enough. So a new
 * field is searched without anyone having to remember it.
 */
final class Signature {
  private static final List<String> REMEMBERED =
      List.of(
          "CancelRequested", "CancelRefused", "Confirmed", "OrderCompleted", "CaptureRequested");

  private final FieldEncoder encoder = new FieldEncoder();
  private World world;

  /** Events' ids matter only while the order service lags, and has to put them in order. */
  Signature(boolean withIds) {
    leaveOutWhatNeverChanges();
    coarsenTimes();
    coarsenHistory();
    if (!withIds) {
      encoder.omit(Progress.class, "sequence", "causeId").omit(Event.class, "sequence");
      encoder.replace(Event.class, "causeId", this::eventsSinceCommand);
    }
  }

  String of(World next) {
    world = next;
    return encoder.encode(next);
  }

  private void leaveOutWhatNeverChanges() {
    encoder
        .omit(World.class, "rules", "order")
        .omit(OrderStory.class, "orderId", "lines", "route", "fingerprint")
        .omit(Hold.class, "orderId", "lines", "route")
        .omit(Progress.class, "orderId", "route")
        .omit(Event.class, "orderId", "route")
        .omit(Context.class, "currency", "warehouse", "placedAt");
  }

  /** A time counts only as passed or not. */
  private void coarsenTimes() {
    encoder
        .omit(Context.class, "holdExpiresAt")
        .replace(Terms.class, "payBy", terms -> terms.payBy() == null)
        .replace(Terms.class, "lapsesAt", terms -> terms.lapsesAt() == null)
        .omit(Outcome.Authorised.class, "lapsesAt")
        .omit(Event.class, "time")
        .omit(TimelineEntry.class, "time")
        .omit(OrderStory.StepState.class, "since")
        .omit(Progress.class, "since")
        .omit(CallResult.class, "sentAt")
        .replace(Progress.class, "deadline", progress -> progress.deadline() == null)
        .replace(ModelStep.class, "clock", Signature::timesPassed);
  }

  private void coarsenHistory() {
    encoder
        // The past counts as far as the audit and the order's rules look back at it.
        .replace(World.class, "log", it -> it.log.books().kept())
        .replace(
            OrderStory.class,
            "timeline",
            story -> List.of(story.steps(), remembered(story), money(story)))
        .omit(Hold.class, "sequence")
        .omit(Stock.class, "nextSequence")
        // Rules pass these on, and read only a recorded payment and an overdue capture from them.
        .replace(
            Context.class,
            "references",
            it -> it.references().containsKey(Context.PAYMENT_REFERENCE))
        .omit(Event.class, "trouble", "body")
        .omit(TimelineEntry.class, "trouble")
        .replace(
            OrderStory.StepState.class,
            "trouble",
            it -> Standing.CAPTURE_OVERDUE.equals(it.trouble()))
        // A cause counts as a cancellation or not, and an attempt as used or not.
        .omit(Failure.class, "step", "code")
        .replace(Failure.class, "reason", Failure::cancellation)
        .omit(Progress.Undo.class, "attempt")
        .omit(ModelProvider.class, "attempt", "strayUndo")
        .replace(ModelStep.class, "provider", Signature::providerAndAttempts)
        // A step reads only the signal of its neighbour's event.
        .omit(Event.class, "type", "standing")
        .replace(UnreadEvents.UnreadEvent.class, "event", Signature::asItsReaderSeesIt);
  }

  /** One bit for each type of event that a rule or a promise looks back for. */
  private static int remembered(OrderStory story) {
    int told = 0;
    for (TimelineEntry entry : story.timeline()) {
      told |= REMEMBERED.contains(entry.type()) ? 1 << REMEMBERED.indexOf(entry.type()) : 0;
    }
    return told;
  }

  /** The rules look back at the money only of an order that has terms. */
  private static Object money(OrderStory story) {
    return story.context().terms() == null
        ? List.of()
        : List.of(Balance.of(story), story.captureOpen(), story.recordUnheard());
  }

  private static Object timesPassed(ModelStep modelStep) {
    CallResult answer = modelStep.answer;
    return List.of(
        modelStep.goingForward() && !modelStep.clock.isBefore(World.HOLD_EXPIRY),
        modelStep.awaitsBuyer() && !modelStep.clock.isBefore(World.PAY_BY),
        modelStep.awaitsBuyer() && answer != null && !answer.sentAt().isBefore(World.PAY_BY),
        waitIsOver(modelStep, modelStep.clock),
        answer != null && waitIsOver(modelStep, answer.sentAt()),
        answer != null
            && answer.operation() == Operation.LOOK_UP
            && !modelStep.in(Phase.IN_DOUBT)
            && answer.sentAt().isBefore(modelStep.progress.since()));
  }

  private static boolean waitIsOver(ModelStep modelStep, Instant time) {
    return modelStep.waitsUntil().filter(until -> !time.isBefore(until)).isPresent();
  }

  private static Object providerAndAttempts(ModelStep modelStep) {
    ModelProvider provider = modelStep.provider;
    int attempt = modelStep.progress == null ? 1 : modelStep.progress.attempt();
    return List.of(
        provider,
        provider.attempt() > 0,
        provider.attempt() == attempt,
        provider.strayUndo() > 0,
        provider.strayUndo() == attempt);
  }

  private static Object asItsReaderSeesIt(UnreadEvents.UnreadEvent letter) {
    Event event = letter.event();
    return event.step().equals(Route.ORDER) || letter.reader().equals(Route.ORDER)
        ? List.of(event, event.type(), event.standing())
        : event;
  }

  /** How far a step has moved on since a retry or settlement was asked for: 0, 1 or more. */
  private Object eventsSinceCommand(Event event) {
    if (!event.is(RetryRequested.class) && !event.is(SettleRequested.class)) {
      return 0;
    }
    int asked = Integer.parseInt(event.causeId().substring(event.causeId().lastIndexOf('/') + 1));
    return Math.min(2, world.modelStep(event.addressedTo()).progress.sequence() - asked);
  }
}
