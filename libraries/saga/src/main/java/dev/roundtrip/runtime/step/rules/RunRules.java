package dev.roundtrip.runtime.step.rules;

import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link StepRules} once for an order's checkout, and once for each of its parts. What has to
 * be known across those runs is left to the {@link PartRules} that the step's policy names. An
 * order without parts goes straight through. docs/parts.md has the protocol.
 *
 * <p>It relies on at most one call for a run being in flight at a time, and on at most one for an
 * order if {@link #takesTurns}.
 */
public final class RunRules {
  private static final Set<Phase> WITHOUT_EFFECT =
      EnumSet.of(Phase.PREPARING, Phase.SKIPPED, Phase.CLOSED);

  private final String step;
  private final StepPolicy policy;
  private final StepRules rules;
  private final PartRules partRules;
  private final EventRecall recall;

  public RunRules(String step, StepPolicy policy, Timing timing) {
    this.step = step;
    this.recall = new EventRecall(policy, timing);
    this.policy = policy;
    this.rules = new StepRules(step, policy, timing);
    this.partRules = takesTurns() ? new RefundRules() : new LabelRules(timing);
  }

  public String step() {
    return step;
  }

  /** The rules of a single run. */
  public StepRules single() {
    return rules;
  }

  /** Whether an order's runs draw on one effect, so that each call must see the last one's end. */
  public boolean takesTurns() {
    return policy.division() == StepPolicy.Division.AMOUNTS;
  }

  /** Whether the step works on parts, and reviews its effects. */
  public boolean divides() {
    return policy.division() != StepPolicy.Division.NONE;
  }

  /** Whether the provider has answered for the order, with an effect that may still matter. */
  public boolean involvesProvider(Runs runs) {
    return !policy.modeOf(runs.checkout().context()).manual()
        && !runs.all().stream().map(Run::phase).allMatch(WITHOUT_EFFECT::contains);
  }

  /** Whether {@link #hear} could do anything with the event. */
  public boolean concerns(Event event) {
    return event.part() == null
        ? rules.concerns(event)
        : divides() && event.step().equals(Route.ORDER) && step.equals(event.addressedTo());
  }

  /** Reacts to another service's event. {@code runs} is null if the step has not started. */
  public Optional<RunsDecision> hear(@Nullable Runs runs, Event event, Instant now) {
    Part part = event.part();
    if (!concerns(event) || (runs == null && part != null)) {
      return Optional.empty();
    }
    if (runs == null || (part == null && runs.parts().isEmpty())) {
      return rules.hear(runs == null ? null : runs.checkout(), event, now).map(RunRules::alone);
    }
    RunsTransition order = transition(runs, now);
    if (part != null) {
      partRules.hear(order, part, event);
    } else if (event.signal() == Signal.GAVE_UP) {
      partRules.wholeGivenUp(order, event);
    } else {
      partRules.checkoutHears(order, event);
    }
    return Optional.of(decide(order));
  }

  public RunsDecision answered(Runs runs, int number, CallResult answer, Instant now) {
    if (runs.parts().isEmpty()) {
      return alone(rules.answered(runs.checkout(), answer, now));
    }
    RunsTransition order = transition(runs, now);
    Review review = order.get(number).review();
    Outcome outcome = answer.outcome();
    if (answer.operation() != Operation.REVIEW) {
      partRules.answered(order, number, answer);
    } else if (review != null
        && !(outcome instanceof Outcome.Unknown || outcome instanceof Outcome.Blocked)) {
      boolean fresh = !answer.sentAt().isBefore(review.askedAt());
      order.put(order.get(number).reviewing(fresh ? null : review));
      partRules.reviewed(order, number, outcome, fresh ? review.check() : null);
    }
    return decide(order);
  }

  /** Applies whatever has fallen due by {@link #dueAt}. */
  public RunsDecision tick(Runs runs, int number, Instant now) {
    if (runs.parts().isEmpty()) {
      return alone(rules.tick(runs.checkout(), now));
    }
    RunsTransition order = transition(runs, now);
    order.take(number, rules.tick(order.get(number).progress(), now));
    LabelRules.failOverdueCheck(order, number);
    return decide(order);
  }

  public RunsDecision resume(Runs runs, int number, Instant now) {
    RunsTransition order = transition(runs, now);
    order.take(number, rules.resume(order.get(number).progress(), now));
    return order.decide();
  }

  /** Begins the times of every run again at {@code start}. It says nothing. */
  public RunsDecision retimed(
      Runs runs, UnaryOperator<Context> retime, Instant start, Instant now) {
    RunsTransition order = transition(runs, now);
    for (Run run : order.all()) {
      Progress progress = run.progress();
      order.take(
          run.number(), rules.retimed(progress, retime.apply(progress.context()), start, now));
    }
    return order.decide();
  }

  /** Inventory has let the hold expire, whatever time the checkout has been given since. */
  public RunsDecision holdReleased(Runs runs, Instant now) {
    RunsTransition order = transition(runs, now);
    order.change(Run.CHECKOUT, rules::holdReleased);
    return order.decide();
  }

  /** Something may have changed at the provider, for any of the order's runs. */
  public RunsDecision prompted(Runs runs, Instant now) {
    RunsTransition order = transition(runs, now);
    order.all().forEach(run -> order.take(run.number(), rules.prompted(run.progress(), now)));
    return order.decide();
  }

  /**
   * The other half of a prompt, which only an installation that knows parts can store: look for
   * facts.
   */
  public RunsDecision review(Runs runs, Instant now) {
    RunsTransition order = transition(runs, now);
    if (divides()) {
      partRules
          .toReview(order)
          .forEach(run -> order.put(run.reviewing(Review.renewing(run.review(), now))));
    }
    return order.decide();
  }

  /** When {@link #tick} will next have something to do for the run. */
  public Optional<Instant> dueAt(Run run) {
    return run.review() == null
        ? rules.dueAt(run.progress())
        : Optional.ofNullable(run.review().check()).map(Review.Check::deadline);
  }

  /**
   * The run's call to make, after so many in this phase have settled nothing. None means at rest.
   */
  public Optional<Operation> nextCall(Runs runs, Run run, int tries) {
    if (run.review() != null) {
      return Optional.of(Operation.REVIEW);
    }
    // An undo that is barred now may have been made before.
    return run.phase() == Phase.UNDOING && partRules.bars(runs, run)
        ? Optional.of(Operation.LOOK_UP)
        : rules.nextCall(run.progress(), tries);
  }

  public Work workOf(Runs runs, Progress run) {
    Account account = runs.parts().account();
    return new Work(
        step,
        run.orderId(),
        Part.PROVIDER.equals(run.context().part())
            ? run.context().withAmount(runs.checkout().context().amount())
            : run.context(),
        run.attempt(),
        account == null ? null : account.known(runs.checkout()),
        takesTurns() ? undosOf(runs) : null,
        null);
  }

  /** A run that was closed with nothing to undo has no refund of its own. */
  private static Set<String> undosOf(Runs runs) {
    Set<String> undos = new HashSet<>();
    for (Run run : runs.all()) {
      Progress progress = run.progress();
      Part part = progress.context().part();
      if (RemainingMoney.refunds(run.phase()) || progress.undoSoFar().settled()) {
        undos.add(part == null ? "" : part.id());
      }
    }
    return undos;
  }

  /** Whether one of the step's own events says that an effect has happened. */
  public boolean reportsEffect(Event said) {
    return policy.milestoneOf(said).filter(Milestone.DONE::equals).isPresent();
  }

  /** The state after one of the step's own events. */
  Runs recall(@Nullable Runs runs, Event said) {
    Runs before =
        runs == null ? new Runs(Progress.beginning(said, said.time()), PartRuns.NONE) : runs;
    RunsTransition order = transition(before, said.time());
    recall.recall(order, said);
    return order.decide().runs();
  }

  RunsDecision reconciled(Runs runs, Instant now) {
    return decide(transition(runs, now));
  }

  Runs withoutOldWatches(Runs runs, Instant now) {
    RunsTransition order = transition(runs, now);
    EventRecall.endOldWatches(order);
    return order.decide().runs();
  }

  private static RunsDecision alone(StepDecision decision) {
    return new RunsDecision(new Runs(decision.progress(), PartRuns.NONE), decision.events());
  }

  private RunsDecision decide(RunsTransition order) {
    partRules.reconcile(order);
    return order.decide();
  }

  private RunsTransition transition(Runs runs, Instant now) {
    return new RunsTransition(step, policy, rules, runs, now);
  }
}
