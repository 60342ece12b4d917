package dev.roundtrip.system.proof;

import dev.roundtrip.avro.RefundDelayed;
import dev.roundtrip.avro.RefundRetried;
import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.inventory.rules.HoldRules;
import dev.roundtrip.inventory.rules.Shelves;
import dev.roundtrip.order.rules.OrderDecision;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.rules.CallResult;
import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.runtime.step.rules.Progress;
import dev.roundtrip.runtime.step.rules.StepDecision;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rules broken on purpose, from outside: each tampers with what one hears or says. */
enum Mutant {
  A_STEP_TOLD_TO_GIVE_UP_BEFORE_IT_STARTS_IGNORES_THAT(
      () -> deaf((progress, event) -> progress == null && event.signal() == Signal.GAVE_UP)),
  STEPS_IGNORE_AN_EXPIRED_HOLD(() -> deaf((progress, event) -> event.type().equals("Released"))),
  A_PARCEL_THAT_LEFT_UNPAID_IS_FORGOTTEN(
      () -> deaf((progress, event) -> progress != null && progress.phase() == Phase.GONE)),
  A_RETRY_IS_NEVER_HEARD(() -> deaf((progress, event) -> event.type().equals("RetryRequested"))),
  A_TIMEOUT_COUNTS_AS_A_REFUSAL(
      () ->
          mishears(
              Phase.STARTED, Outcome.Unknown.class, new Outcome.Refused(Failure.REFUSED, null))),
  A_LATE_SUCCESS_IS_OVERLOOKED(
      () ->
          mishears(Phase.IN_DOUBT, Outcome.Done.class, new Outcome.Refused(Failure.REFUSED, null))),
  A_DOUBT_IS_NEVER_CLEARED(
      () -> mishears(Phase.IN_DOUBT, Outcome.Refused.class, new Outcome.Unknown("timeout"))),
  AN_ABANDONED_LABEL_IS_NOT_WATCHED(
      () ->
          mishears(Phase.WATCHING, Outcome.Open.class, new Outcome.Refused(Failure.REFUSED, null))),
  A_PENDING_UNDO_COUNTS_AS_DONE(
      () -> mishears(Phase.UNDOING, Outcome.Pending.class, new Outcome.Undone(Map.of()))),
  A_PENDING_UNDO_COUNTS_AS_FAILED(
      () ->
          mishears(
              Phase.UNDOING, Outcome.Pending.class, new Outcome.Refused(Failure.REFUSED, null))),
  A_SETTLEMENT_DOES_NOT_LOOK_FIRST(
      () -> mishears(Phase.SETTLING, Outcome.Undone.class, new Outcome.Done(Map.of()))),
  A_FAILED_REFUND_KEEPS_THE_STOCK_HELD(
      () -> missays(event -> event.type().equals("RefundFailed"), Signal.NOTE, Standing.STUCK)),
  THE_REFUND_DOES_NOT_WAIT_FOR_THE_CARRIER(
      () ->
          missays(
              event -> event.type().equals("ShipmentCancelDelayed"),
              Signal.GAVE_UP,
              Standing.UNDOING)),
  THE_REFUND_GOES_ON_WHILE_THE_LABEL_IS_LIVE(
      () ->
          missays(
              event -> event.type().equals("ShipmentCancelFailed"),
              Signal.GAVE_UP,
              Standing.STUCK)),
  A_DOUBT_IS_REPORTED_AS_CLOSED(
      () ->
          missays(event -> event.standing() == Standing.IN_DOUBT, Signal.GAVE_UP, Standing.CLOSED)),
  A_REFUND_THAT_FAILS_LATER_IS_IGNORED(
      () ->
          new Rules() {
            @Override
            StepDecision prompted(String step, Progress progress, Instant now) {
              return new StepDecision(progress, List.of());
            }
          }),
  A_REQUEST_THAT_IS_READ_AGAIN_ACTS_AGAIN(
      () ->
          new Rules() {
            @Override
            Optional<StepDecision> stepHears(
                String step, @Nullable Progress progress, Event event, Instant now) {
              return super.stepHears(
                  step,
                  progress,
                  progress == null
                      ? event
                      : altered(
                          event,
                          Event.id(event.orderId(), step, progress.sequence()),
                          event.signal(),
                          event.standing()),
                  now);
            }
          }),
  A_REFUND_THAT_IS_REPLACED_IS_BOOKED_TWICE(
      () ->
          new Rules() {
            @Override
            Event said(Event event) {
              return event.is(RefundDelayed.class) ? event.withBody(new RefundRetried()) : event;
            }
          }),
  A_RESTART_GIVES_NO_GRACE(
      () ->
          new Rules() {
            @Override
            StepDecision resume(String step, Progress progress, Instant now) {
              return super.resume(step, progress, now.minus(Duration.ofMinutes(1)));
            }
          }),
  A_RELEASED_HOLD_CAN_BE_CONFIRMED(
      () ->
          new Rules() {
            @Override
            Optional<HoldRules.Decision> inventoryHears(
                @Nullable Hold hold, Event event, Shelves shelves, Instant now) {
              boolean revived =
                  hold != null
                      && hold.phase() == Hold.Phase.CLOSED
                      && event.step().equals(Route.SHIPPING);
              return super.inventoryHears(
                  revived
                      ? new Hold(
                          hold.orderId(),
                          Hold.Phase.CONFIRMING,
                          hold.lines(),
                          hold.sequence(),
                          hold.route(),
                          hold.context())
                      : hold,
                  event,
                  shelves,
                  now);
            }
          }),
  A_RELEASE_RETURNS_NO_STOCK(
      () ->
          new Rules() {
            @Override
            Optional<HoldRules.Decision> inventoryHears(
                @Nullable Hold hold, Event event, Shelves shelves, Instant now) {
              return super.inventoryHears(hold, event, shelves, now)
                  .map(
                      decision ->
                          decision.event().type().equals("Released")
                              ? new HoldRules.Decision(
                                  decision.hold(), decision.event(), Optional.empty())
                              : decision);
            }
          }),
  A_DECLINE_FAILS_THE_ORDER(
      WayToPay.BUYER,
      () ->
          mishears(
              Phase.CHECKING, Outcome.Open.class, new Outcome.Refused(Failure.DECLINED, null))),
  A_WAITING_ORDER_KEEPS_ASKING(
      WayToPay.BUYER,
      () -> mishears(Phase.CHECKING, Outcome.Open.class, new Outcome.Unknown("timeout"))),
  A_PROMPT_DURING_A_LOOK_IS_DROPPED(WayToPay.BUYER, () -> unprompted(Phase.CHECKING)),
  A_BUYER_AT_THE_TILL_COUNTS_AS_BARRED(
      WayToPay.BUYER,
      () ->
          mishears(
              Phase.IN_DOUBT, Outcome.Pending.class, new Outcome.Refused(Failure.REFUSED, null))),
  THE_WAIT_ENDS_WITHOUT_A_LAST_LOOK(
      WayToPay.BUYER,
      () ->
          new Rules() {
            @Override
            StepDecision tick(String step, Progress progress, Instant now) {
              StepDecision looking = super.tick(step, progress, now);
              return progress.phase() == Phase.AWAITING
                      && looking.progress().phase() == Phase.CHECKING
                  ? answered(
                      step,
                      looking.progress(),
                      new CallResult(Operation.LOOK_UP, new Outcome.Open(Map.of()), now),
                      now)
                  : looking;
            }
          }),
  A_TRANSFER_IS_AWAITED_FOR_EVER(WayToPay.TRANSFER, () -> timeless(Phase.AWAITING)),
  AN_AUTHORISATION_IS_LEFT_TO_LAPSE(WayToPay.CHARGE_AT_DISPATCH, () -> timeless(Phase.SECURED)),
  A_CANCELLED_AUTHORISATION_GOES_UNNOTICED(
      WayToPay.CHARGE_AT_DISPATCH, () -> unprompted(Phase.SECURED)),
  AN_AUTHORISATION_COUNTS_AS_A_CHARGE(
      WayToPay.BUYER_AT_DISPATCH,
      () -> mishears(Phase.CHECKING, Outcome.Authorised.class, new Outcome.Done(Map.of()))),
  A_REFUSED_CAPTURE_COUNTS_AS_MADE(
      WayToPay.CHARGE_AT_DISPATCH,
      () -> mishears(Phase.CAPTURING, Outcome.Refused.class, new Outcome.Done(Map.of()))),
  A_SILENT_CAPTURE_COUNTS_AS_REFUSED(
      WayToPay.CHARGE_AT_DISPATCH,
      () ->
          mishears(
              Phase.CAPTURING, Outcome.Unknown.class, new Outcome.Refused(Failure.REFUSED, null))),
  A_DISPATCH_DOES_NOT_WAIT_FOR_THE_CAPTURE(
      WayToPay.CHARGE_AT_DISPATCH,
      () ->
          new Rules() {
            @Override
            OrderDecision dispatch(OrderStory story, Instant now) {
              return super.dispatch(without(story, "Authorised"), now);
            }
          }),
  A_PARCEL_THAT_IS_FOUND_GONE_IS_NOT_CAPTURED_FIRST(
      WayToPay.CHARGE_AT_DISPATCH,
      () ->
          new Rules() {
            @Override
            OrderDecision orderHears(OrderStory story, Event event, Instant now) {
              return super.orderHears(
                  event.type().equals("CancelRefused") ? without(story, "Authorised") : story,
                  event,
                  now);
            }
          }),
  A_CANCELLATION_CUTS_INTO_A_CAPTURE(
      WayToPay.CHARGE_AT_DISPATCH,
      () ->
          new Rules() {
            @Override
            OrderDecision cancel(OrderStory story, Instant now) {
              return super.cancel(story.captureOpen() ? without(story, "Authorised") : story, now);
            }
          }),
  MONEY_THAT_IS_RECORDED_LATE_IS_KEPT(
      WayToPay.TRANSFER,
      () -> deaf((progress, event) -> progress != null && progress.phase() == Phase.CLOSED)),
  A_RECORD_THAT_OVERTAKES_ITS_ORDER_IS_LOST(
      WayToPay.ON_DELIVERY,
      () -> deaf((progress, event) -> progress == null && event.type().equals("PaymentRecorded"))),
  A_PAID_ORDER_THAT_IS_OUT_OF_STOCK_OWES_NOTHING(
      WayToPay.PAID, () -> deaf((progress, event) -> event.type().equals("OrderFailed"))),
  A_PAYMENT_CAN_BE_RECORDED_TWICE(
      WayToPay.ON_DELIVERY,
      () ->
          new Rules() {
            @Override
            OrderDecision recordPayment(OrderStory story, Instant now) {
              return super.recordPayment(
                  story.status() == Status.COMPLETED ? without(story, "PaymentRecorded") : story,
                  now);
            }
          }),
  HOLDS_NEVER_EXPIRE(
      () ->
          new Rules() {
            @Override
            Optional<HoldRules.Decision> expire(Hold hold, Shelves shelves, Instant now) {
              return super.expire(hold, shelves, World.START);
            }
          }),
  A_DISPATCHED_ORDER_CAN_BE_CANCELLED(
      () ->
          new Rules() {
            @Override
            OrderDecision cancel(OrderStory story, Instant now) {
              return super.cancel(
                  new OrderStory(
                      story.orderId(),
                      story.lines(),
                      story.route(),
                      story.context(),
                      story.fingerprint(),
                      story.status() == Status.DISPATCHED ? Status.COMPLETED : story.status(),
                      story.cause(),
                      story.timeline(),
                      story.early(),
                      story.parts()),
                  now);
            }
          });

  @SuppressWarnings("ImmutableEnumChecker") // Each lambda holds nothing and makes fresh rules.
  private final Supplier<Rules> rules;

  /** An order that is paid in this way shows the fault. */
  final WayToPay checkout;

  Mutant(Supplier<Rules> rules) {
    this(WayToPay.CHARGE, rules);
  }

  Mutant(WayToPay checkout, Supplier<Rules> rules) {
    this.checkout = checkout;
    this.rules = rules;
  }

  Rules rules() {
    return rules.get();
  }

  private static Rules deaf(BiPredicate<@Nullable Progress, Event> to) {
    return new Rules() {
      @Override
      Optional<StepDecision> stepHears(
          String step, @Nullable Progress progress, Event event, Instant now) {
        return to.test(progress, event)
            ? Optional.empty()
            : super.stepHears(step, progress, event, now);
      }
    };
  }

  private static Rules unprompted(Phase phase) {
    return new Rules() {
      @Override
      StepDecision prompted(String step, Progress progress, Instant now) {
        return progress.phase() == phase
            ? new StepDecision(progress, List.of())
            : super.prompted(step, progress, now);
      }
    };
  }

  private static Rules timeless(Phase phase) {
    return new Rules() {
      @Override
      Optional<Instant> dueAt(String step, Progress progress) {
        return super.dueAt(step, progress).filter(due -> progress.phase() != phase);
      }
    };
  }

  private static OrderStory without(OrderStory story, String type) {
    return new OrderStory(
        story.orderId(),
        story.lines(),
        story.route(),
        story.context(),
        story.fingerprint(),
        story.status(),
        story.cause(),
        story.timeline().stream().filter(entry -> !entry.type().equals(type)).toList(),
        story.early(),
        story.parts());
  }

  private static Rules mishears(Phase phase, Class<? extends Outcome> outcome, Outcome instead) {
    return new Rules() {
      @Override
      StepDecision answered(String step, Progress progress, CallResult answer, Instant now) {
        boolean misheard = progress.phase() == phase && outcome.isInstance(answer.outcome());
        return super.answered(
            step,
            progress,
            misheard ? new CallResult(answer.operation(), instead, answer.sentAt()) : answer,
            now);
      }
    };
  }

  private static Rules missays(Predicate<Event> which, Signal signal, Standing standing) {
    return new Rules() {
      @Override
      Event said(Event event) {
        return which.test(event) ? altered(event, event.causeId(), signal, standing) : event;
      }
    };
  }

  private static Event altered(Event event, String causeId, Signal signal, Standing standing) {
    return new Event(
        event.orderId(),
        event.step(),
        event.sequence(),
        causeId,
        event.time(),
        event.type(),
        signal,
        standing,
        event.trouble(),
        event.addressedTo(),
        event.route(),
        event.cause(),
        event.context(),
        event.body());
  }
}
