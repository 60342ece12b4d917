package dev.roundtrip.system.proof;

import static dev.roundtrip.system.proof.Deed.CANCEL_ALL;
import static dev.roundtrip.system.proof.Deed.CANCEL_A_UNIT;
import static dev.roundtrip.system.proof.Deed.CHANGE_ADDRESS;
import static dev.roundtrip.system.proof.Deed.DISPUTE;
import static dev.roundtrip.system.proof.Deed.LET_SLIP;
import static dev.roundtrip.system.proof.Deed.RECEIVE_RETURN;
import static dev.roundtrip.system.proof.Deed.REFUND;
import static dev.roundtrip.system.proof.Deed.REFUND_BY_HAND;
import static dev.roundtrip.system.proof.Deed.VOID;
import static dev.roundtrip.system.proof.Stage.AUTHORISED;
import static dev.roundtrip.system.proof.Stage.LABELLED;
import static dev.roundtrip.system.proof.Stage.RETURNING;
import static dev.roundtrip.system.proof.Stage.SPLIT;

import dev.roundtrip.avro.ReturnReceived;
import dev.roundtrip.avro.VoidRequested;
import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.inventory.rules.ShareRules.Reaction;
import dev.roundtrip.inventory.rules.Shelves;
import dev.roundtrip.order.rules.OrderDecision;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Parts;
import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.runtime.step.rules.CallResult;
import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.runtime.step.rules.Run;
import dev.roundtrip.runtime.step.rules.Runs;
import dev.roundtrip.runtime.step.rules.RunsDecision;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.system.proof.LifeSpace.Race;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rules of parts, broken on purpose, each with a race that shows it. */
@SuppressWarnings("ImmutableEnumChecker") // A supplier without state, and a record of constants.
enum LifeMutant {
  THE_WHOLE_REFUND_FORGETS_THE_PARTS(LifeMutant::keepsFirstAmount, LABELLED, REFUND, CANCEL_ALL),
  THE_CAPTURE_FORGETS_THE_REDUCTIONS(LifeMutant::keepsFirstAmount, AUTHORISED, REFUND),
  A_LOST_REFUND_COUNTS_AS_MADE(
      () -> undoneIf(Route.PAYMENT, Outcome.Unknown.class), LABELLED, REFUND),
  A_REFUSED_VOID_COUNTS_AS_MADE(() -> undoneIf(Route.SHIPPING, Outcome.Refused.class), SPLIT, VOID),
  A_PARCEL_THAT_HAS_GONE_COUNTS_AS_VOIDED(
      () -> undoneIf(Route.SHIPPING, Outcome.Irreversible.class), SPLIT, LET_SLIP, CANCEL_ALL),
  A_REFUND_BY_HAND_IS_OVERLOOKED(
      () -> misreads(it -> Facts.ofPayment(it.taken(), Set.of(), it.disputes())),
      LABELLED,
      REFUND_BY_HAND),
  A_DISPUTE_IS_OVERLOOKED(
      () -> misreads(it -> Facts.ofPayment(it.taken(), it.refunds(), Set.of())), LABELLED, DISPUTE),
  A_SCAN_IS_OVERLOOKED(
      () -> misreads(it -> Facts.ofPayment(it.taken(), it.refunds(), it.disputes())),
      LABELLED,
      LET_SLIP),
  A_REFUND_THAT_FAILS_LATER_IS_IGNORED(() -> neverPrompted(Route.PAYMENT), LABELLED, REFUND),
  A_VOID_THAT_IS_REJECTED_LATER_IS_IGNORED(() -> neverPrompted(Route.SHIPPING), SPLIT, VOID),
  THE_OLD_ADDRESS_KEEPS_ITS_LABEL(
      () -> shippingDeafTo(event -> event.is(VoidRequested.class)), LABELLED, CHANGE_ADDRESS),
  A_CANCELLATION_VOIDS_NO_FURTHER_LABEL(
      () ->
          new Rules() {
            @Override
            Optional<RunsDecision> runsHear(
                String step, @Nullable Runs runs, Event event, Instant now) {
              if (runs == null
                  || !step.equals(Route.SHIPPING)
                  || event.signal() != Signal.GAVE_UP) {
                return super.runsHear(step, runs, event, now);
              }
              return of(step)
                  .hear(runs.checkout(), event, now)
                  .map(it -> new RunsDecision(new Runs(it.progress(), runs.parts()), it.events()));
            }
          },
      SPLIT,
      CANCEL_ALL),
  A_DISPATCH_FITS_ANY_REVISION(
      () ->
          new Rules() {
            @Override
            OrderDecision dispatchParcel(OrderStory story, String id, long revision) {
              return super.dispatchParcel(story, id, Parts.of(story).revision());
            }
          },
      LABELLED,
      CANCEL_A_UNIT),
  THE_OTHER_WAREHOUSE_HEARS_OF_NO_PART(
      () ->
          inventory(
              (event, it) ->
                  event.part() == null ? it : new Reaction(it.hold(), it.decision(), List.of())),
      SPLIT,
      Deed.PACK,
      Deed.DISPATCH_A_PARCEL,
      Deed.DISPATCH_A_PARCEL,
      Deed.DISPATCH_A_PARCEL),
  A_RETURN_IS_NOT_RESTOCKED(
      () ->
          inventory(
              (event, it) ->
                  event.is(ReturnReceived.class)
                      ? new Reaction(Optional.empty(), Optional.empty(), List.of())
                      : it),
      RETURNING,
      RECEIVE_RETURN),
  A_PART_THAT_IS_READ_AGAIN_MOVES_STOCK_AGAIN(
      () ->
          new Rules() {
            @Override
            Reaction warehouseHears(@Nullable Hold hold, Event event, Shelves shelves) {
              return super.warehouseHears(hold == null ? null : forgetful(hold), event, shelves);
            }
          },
      RETURNING,
      RECEIVE_RETURN);

  private final Supplier<Rules> rules;
  private final Stage stage;
  private final List<Deed> deeds;

  LifeMutant(Supplier<Rules> rules, Stage stage, Deed... deeds) {
    this.rules = rules;
    this.stage = stage;
    this.deeds = List.of(deeds);
  }

  Rules rules() {
    return rules.get();
  }

  Race race(int mishaps) {
    return new Race(stage, deeds, mishaps);
  }

  /** The checkout's calls are for the amount of the order as it was placed. */
  private static Rules keepsFirstAmount() {
    return new Rules() {
      @Override
      Work workOf(String step, Runs runs, Run run) {
        Work work = super.workOf(step, runs, run);
        long parts =
            runs.parts().runs().stream().mapToLong(it -> it.progress().context().amount()).sum();
        Context whole = work.context().withAmount(work.context().amount() + parts);
        return work.part().isPresent()
            ? work
            : new Work(step, work.orderId(), whole, work.attempt(), work.known());
      }
    };
  }

  private static Rules undoneIf(String which, Class<? extends Outcome> outcome) {
    return mishears(
        (step, answer) ->
            step.equals(which)
                    && answer.operation() == Operation.COMPENSATE
                    && outcome.isInstance(answer.outcome())
                ? new Outcome.Undone(Map.of())
                : answer.outcome());
  }

  private static Rules misreads(UnaryOperator<Facts> instead) {
    return mishears(
        (step, answer) ->
            answer.outcome() instanceof Outcome.Found found
                ? new Outcome.Found(instead.apply(found.facts()))
                : answer.outcome());
  }

  private static Rules mishears(BiFunction<String, CallResult, Outcome> instead) {
    return new Rules() {
      @Override
      RunsDecision runAnswered(String step, Runs runs, int run, CallResult answer, Instant now) {
        Outcome heard = run == Run.CHECKOUT ? answer.outcome() : instead.apply(step, answer);
        return super.runAnswered(
            step, runs, run, new CallResult(answer.operation(), heard, answer.sentAt()), now);
      }
    };
  }

  private static Rules neverPrompted(String which) {
    return new Rules() {
      @Override
      RunsDecision runsPrompted(String step, Runs runs, Instant now) {
        RunsDecision right = super.runsPrompted(step, runs, now);
        return step.equals(which)
            ? new RunsDecision(new Runs(right.runs().checkout(), runs.parts()), List.of())
            : right;
      }
    };
  }

  private static Rules shippingDeafTo(Predicate<Event> unheard) {
    return new Rules() {
      @Override
      Optional<RunsDecision> runsHear(String step, @Nullable Runs runs, Event event, Instant now) {
        return step.equals(Route.SHIPPING) && unheard.test(event)
            ? Optional.empty()
            : super.runsHear(step, runs, event, now);
      }
    };
  }

  private static Rules inventory(BiFunction<Event, Reaction, Reaction> instead) {
    return new Rules() {
      @Override
      Reaction warehouseHears(@Nullable Hold hold, Event event, Shelves shelves) {
        return instead.apply(event, super.warehouseHears(hold, event, shelves));
      }
    };
  }

  private static Hold forgetful(Hold hold) {
    return new Hold(
        hold.orderId(),
        hold.phase(),
        hold.lines(),
        hold.sequence(),
        hold.route(),
        hold.context(),
        hold.shares(),
        null,
        hold.missing());
  }
}
