package dev.roundtrip.system.proof;

import dev.roundtrip.api.orders.Dispatch;
import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.inventory.rules.HoldRules;
import dev.roundtrip.inventory.rules.ShareRules;
import dev.roundtrip.inventory.rules.Shelves;
import dev.roundtrip.order.rules.DispatchRules;
import dev.roundtrip.order.rules.OrderDecision;
import dev.roundtrip.order.rules.OrderRules;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.payment.rules.PaymentPolicy;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.runtime.step.rules.CallResult;
import dev.roundtrip.runtime.step.rules.Progress;
import dev.roundtrip.runtime.step.rules.Run;
import dev.roundtrip.runtime.step.rules.RunRules;
import dev.roundtrip.runtime.step.rules.Runs;
import dev.roundtrip.runtime.step.rules.RunsDecision;
import dev.roundtrip.runtime.step.rules.StepDecision;
import dev.roundtrip.runtime.step.rules.StepPolicy;
import dev.roundtrip.runtime.step.rules.StepRules;
import dev.roundtrip.runtime.step.rules.Timing;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.shipping.rules.ShippingPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The production rules, untouched. A mutant overrides a method to come between. */
class Rules {
  static final Duration HOLD = Duration.ofMinutes(15);

  private static final Timing TIMING =
      new Timing(Duration.ofSeconds(30), Duration.ofSeconds(10), Duration.ofHours(1));

  private final HoldRules inventory = new HoldRules(HOLD);
  private final ShareRules shares = new ShareRules(inventory);
  private final Map<String, RunRules> steps =
      new HashMap<>(
          Map.of(
              Route.PAYMENT, new RunRules(Route.PAYMENT, PaymentPolicy.POLICY, TIMING),
              Route.SHIPPING, new RunRules(Route.SHIPPING, ShippingPolicy.POLICY, TIMING)));

  final StepRules of(String step) {
    return runsOf(step).single();
  }

  final RunRules runsOf(String step) {
    return steps.computeIfAbsent(step, added -> new RunRules(added, StepPolicy.ADDED_STEP, TIMING));
  }

  /** A mutant must be found by the promises, and not by its record being unlike its state. */
  final boolean unbroken() {
    return getClass() == Rules.class;
  }

  final ShareRules shares() {
    return shares;
  }

  /** The event as it reaches its topic. */
  Event said(Event event) {
    return event;
  }

  Optional<StepDecision> stepHears(
      String step, @Nullable Progress progress, Event event, Instant now) {
    return of(step).hear(progress, event, now);
  }

  StepDecision answered(String step, Progress progress, CallResult answer, Instant now) {
    return of(step).answered(progress, answer, now);
  }

  Optional<Instant> dueAt(String step, Progress progress) {
    return of(step).dueAt(progress);
  }

  StepDecision tick(String step, Progress progress, Instant now) {
    return of(step).tick(progress, now);
  }

  StepDecision resume(String step, Progress progress, Instant now) {
    return of(step).resume(progress, now);
  }

  StepDecision prompted(String step, Progress progress, Instant now) {
    return of(step).prompted(progress, now);
  }

  Optional<HoldRules.Decision> inventoryHears(
      @Nullable Hold hold, Event event, Shelves shelves, Instant now) {
    return inventory.hear(hold, event, shelves, now);
  }

  Optional<HoldRules.Decision> expire(Hold hold, Shelves shelves, Instant now) {
    return inventory.expire(hold, shelves, now);
  }

  OrderDecision orderHears(OrderStory story, Event event, Instant now) {
    return OrderRules.hear(story, event, now);
  }

  OrderDecision dispatch(OrderStory story, Instant now) {
    return DispatchRules.dispatch(story, Dispatch.AS_PLACED, "warehouse", now);
  }

  OrderDecision recordPayment(OrderStory story, Instant now) {
    return OrderRules.recordPayment(story, Optional.empty(), WayToPay.REFERENCE, "shop", now);
  }

  OrderDecision cancel(OrderStory story, Instant now) {
    return OrderRules.cancel(story, "operator", now);
  }

  OrderDecision dispatchParcel(OrderStory story, String id, long revision) {
    return DispatchRules.dispatchParcel(story, id, revision, "warehouse", World.START);
  }

  ShareRules.Reaction warehouseHears(@Nullable Hold hold, Event event, Shelves shelves) {
    return shares.hear(hold, event, shelves, World.START);
  }

  Optional<RunsDecision> runsHear(String step, @Nullable Runs runs, Event event, Instant now) {
    return runsOf(step).hear(runs, event, now);
  }

  Work workOf(String step, Runs runs, Run run) {
    return runsOf(step).workOf(runs, run.progress());
  }

  RunsDecision runAnswered(String step, Runs runs, int run, CallResult answer, Instant now) {
    return runsOf(step).answered(runs, run, answer, now);
  }

  RunsDecision runsPrompted(String step, Runs runs, Instant now) {
    return runsOf(step).prompted(runs, now);
  }
}
