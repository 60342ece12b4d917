package dev.roundtrip.system.proof;

import static dev.roundtrip.system.proof.Move.Kind.DUE;
import static dev.roundtrip.system.proof.Move.Kind.MISHAP;

import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.rules.CallResult;
import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.runtime.step.rules.Progress;
import dev.roundtrip.runtime.step.rules.StepDecision;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.system.proof.ModelProvider.Change;
import dev.roundtrip.system.proof.ModelProvider.Effect;
import dev.roundtrip.system.proof.ModelProvider.News;
import dev.roundtrip.system.proof.Move.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One step with its provider, driven as the step's worker drives it: one call at a time. Each has a
 * clock of its own, so its timers fire at any point in the other services' work.
 *
 * <p>Two things are assumed of a request that has gone astray: one for an effect that cannot be
 * barred lands within 30 days or never, and one for an undo within the wait before a settlement.
 */
final class ModelStep {
  private static final Duration WATCH = Duration.ofDays(30);
  private static final Outcome NO_ANSWER = new Outcome.Unknown("timeout");
  private static final Outcome TURNED_AWAY = new Outcome.Blocked("http_429", Duration.ZERO);

  final String step;

  /** The order's, for payment. Every other step has its effect as a charge does. */
  final WayToPay checkout;

  ModelProvider provider = ModelProvider.UNTOUCHED;
  @Nullable Progress progress;
  Instant clock = World.START;

  /** On its way back from the provider. */
  @Nullable CallResult answer;

  /** Whether the step has accepted a person's settlement. */
  boolean settled;

  /** Whether an undo has failed at the provider since a person last asked for a retry. */
  boolean undoFailed;

  /** How many looks the prompts so far can justify, while it waits for the buyer. */
  int looksAllowed;

  ModelStep(String step, WayToPay checkout) {
    this.step = step;
    this.checkout = step.equals(Route.PAYMENT) ? checkout : WayToPay.CHARGE;
  }

  ModelStep copy() {
    ModelStep copy = new ModelStep(step, checkout);
    copy.looksAllowed = looksAllowed;
    copy.provider = provider;
    copy.progress = progress;
    copy.clock = clock;
    copy.answer = answer;
    copy.settled = settled;
    copy.undoFailed = undoFailed;
    return copy;
  }

  boolean in(Phase phase) {
    return progress != null && progress.phase() == phase;
  }

  boolean goingForward() {
    return progress == null || in(Phase.PREPARING) || in(Phase.STARTED);
  }

  boolean awaitsBuyer() {
    return progress != null && progress.phase().awaits();
  }

  /** The time from which a call settles something that an earlier one does not. */
  Optional<Instant> waitsUntil() {
    return Optional.ofNullable(progress).flatMap(ModelStep::waitsUntil);
  }

  static Optional<Instant> waitsUntil(Progress progress) {
    return switch (progress.phase()) {
      case WATCHING -> Optional.of(progress.since().plus(WATCH));
      case IN_DOUBT, SETTLING -> Optional.ofNullable(progress.deadline());
      default -> Optional.empty();
    };
  }

  void addMoves(Rules rules, List<Move<World>> moves) {
    if (progress == null) {
      return;
    }
    if (answer == null) {
      Optional<Operation> first = rules.of(step).nextCall(progress, 0);
      first.ifPresent(operation -> addCalls(operation, moves));
      rules
          .of(step)
          .nextCall(progress, 1)
          .filter(operation -> !first.equals(Optional.of(operation)))
          .ifPresent(operation -> addCalls(operation, moves));
    } else {
      moves.add(
          move(DUE, (world, it) -> it.takeAnswer(world, it.answer.outcome()), "hears the answer"));
      moves.add(move(MISHAP, (world, it) -> it.takeAnswer(world, NO_ANSWER), "hears no answer"));
    }
    if (rules.of(step).nextCall(progress, 0).isPresent()) {
      moves.add(move(MISHAP, (world, it) -> it.crash(world), "crashes"));
    }
    addTimers(rules, moves);
    if (!checkout.manual()) {
      addProviderMoves(moves);
    }
  }

  private void addProviderMoves(List<Move<World>> moves) {
    List<Change> changes = new ArrayList<>(provider.unprompted(step, checkout));
    if (checkout.byBuyer() && idCommitted()) {
      changes.addAll(provider.byBuyer(checkout));
    }
    for (Change change : changes) {
      moves.add(
          move(
              change.kind(), (world, it) -> it.book(change.after()), Move.PROVIDER, change.what()));
    }
    if (provider.listed()) {
      moves.add(move(DUE, (world, it) -> it.readFailedUndos(world), "reads the failed refunds"));
    }
    if (provider.news() == News.ON_ITS_WAY) {
      moves.add(move(DUE, (world, it) -> it.readNews(world), "is prompted"));
    } else if ((checkout.byBuyer() || checkout.capturesLater()) && idCommitted()) {
      moves.add(move(MISHAP, (world, it) -> it.prompt(world), "is prompted with no news"));
    }
    if (in(Phase.STUCK) && provider.effect() == Effect.STANDS) {
      moves.add(
          move(
              MISHAP,
              (world, it) -> it.book(it.provider.with(Effect.UNDONE)),
              "is undone by hand"));
    }
    if (in(Phase.RECHECKING) && provider.effect() == Effect.STANDS) {
      moves.add(
          move(
              MISHAP,
              (world, it) -> it.book(it.provider.with(Effect.UNDO_PENDING)),
              "has an undo begun by hand"));
    }
  }

  boolean idCommitted() {
    return progress != null && progress.context().references().containsKey(step);
  }

  private void addCalls(Operation operation, List<Move<World>> moves) {
    int attempt = progress.attempt();
    for (Change change : provider.take(operation, attempt, step, checkout)) {
      moves.add(
          call(
              change.kind(),
              operation,
              change.after(),
              change.after().answer(operation),
              change.what()));
    }
    moves.add(call(MISHAP, operation, provider.astray(operation, attempt), NO_ANSWER, "astray"));
    moves.add(call(MISHAP, operation, provider, TURNED_AWAY, "turned away"));
  }

  private Move<World> call(
      Kind kind, Operation operation, ModelProvider after, Outcome outcome, String result) {
    return move(
        kind, (world, it) -> it.send(operation, after, outcome), "calls", operation, "-", result);
  }

  private void send(Operation operation, ModelProvider after, Outcome outcome) {
    boolean preparing = operation == Operation.PREPARE;
    BrokenPromise.unless(
        preparing ? !mayHaveEffect() : idCommitted(), "an effect that no committed id can settle");
    BrokenPromise.unless(!checkout.manual(), "a provider is called for money that people move");
    BrokenPromise.unless(
        !checkout.byBuyer() || operation != Operation.EXECUTE, "the buyer is charged unasked");
    BrokenPromise.unless(
        !awaitsBuyer() || looksAllowed > 0 || !clock.isBefore(World.PAY_BY),
        "the provider is called while the order merely waits");
    book(after);
    answer =
        new CallResult(
            operation,
            preparing && outcome instanceof Outcome.Open
                ? new Outcome.Open(Map.of(step, "id"))
                : outcome,
            clock);
  }

  boolean mayHaveEffect() {
    return provider.strayEffect() || provider.effect().toBeUndoneOnFailure();
  }

  private void addTimers(Rules rules, List<Move<World>> moves) {
    // With no call to make, nothing but its timer is sure to end the step's rest.
    boolean rests = rules.of(step).nextCall(progress, 0).isEmpty();
    rules
        .dueAt(step, progress)
        .ifPresent(
            due ->
                moves.add(
                    move(
                        rests ? DUE : MISHAP,
                        (world, it) -> it.tick(world, due),
                        rests ? Move.RESTS : "runs out of time")));
    if (goingForward()) {
      moves.add(
          move(MISHAP, (world, it) -> it.tick(world, World.HOLD_EXPIRY), "outlasts the hold"));
    }
    boolean assumedOver =
        in(Phase.IN_DOUBT) || (!provider.strayEffect() && provider.strayUndo() == 0);
    waitsUntil()
        .filter(until -> assumedOver && clock.isBefore(until))
        .ifPresent(until -> moves.add(move(DUE, (world, it) -> it.advanceTo(until), "waits")));
  }

  private void book(ModelProvider after) {
    undoFailed |=
        after.effect() == Effect.STANDS
            && (after.attempt() > provider.attempt()
                || provider.effect() == Effect.UNDONE
                || provider.effect() == Effect.UNDO_PENDING);
    provider = after;
    dropStaleNews();
  }

  /**
   * News that the step no longer waits for is no more than a prompt with none, which is a move too.
   */
  private void dropStaleNews() {
    if (provider.news() != News.NONE
        && !(goingForward() || awaitsBuyer() || in(Phase.SECURED) || in(Phase.VERIFYING))) {
      provider = provider.news(News.NONE);
    }
  }

  void hear(World world, Event event) {
    world
        .rules
        .stepHears(step, progress, event, clock)
        .ifPresent(decision -> commit(world, decision));
  }

  private void takeAnswer(World world, Outcome outcome) {
    CallResult heard = new CallResult(answer.operation(), outcome, answer.sentAt());
    answer = null;
    boolean mayStillPay =
        awaitsBuyer() && outcome instanceof Outcome.Open && heard.sentAt().isBefore(World.PAY_BY);
    if (!(outcome instanceof Outcome.Unknown || outcome instanceof Outcome.Blocked)) {
      looksAllowed = Math.max(0, looksAllowed - 1);
    }
    commit(world, world.rules.answered(step, progress, heard, clock));
    BrokenPromise.unless(!mayStillPay || awaitsBuyer(), "the buyer's time was cut short");
  }

  private void readNews(World world) {
    provider = provider.news(News.NONE);
    prompt(world);
  }

  /** Any number of prompts justify the look that is under way, and one more. */
  private void prompt(World world) {
    looksAllowed = in(Phase.CHECKING) ? 2 : 1;
    commit(world, world.rules.prompted(step, progress, clock));
  }

  private void readFailedUndos(World world) {
    provider = provider.listed(false);
    prompt(world);
  }

  /** The answer is lost, and the step is down until its deadline has come. */
  private void crash(World world) {
    answer = null;
    if ((goingForward() || awaitsBuyer()) && progress.deadline() != null) {
      advanceTo(progress.deadline());
    }
    boolean goodOrder = awaitsBuyer() || (goingForward() && !progress.context().holdExpired(clock));
    commit(world, world.rules.resume(step, progress, clock));
    tick(world, clock);
    BrokenPromise.unless(
        !goodOrder || goingForward() || awaitsBuyer(), "our own downtime failed a good order");
  }

  private void tick(World world, Instant time) {
    advanceTo(time);
    // A look-up that is overdue calls a person just as a failed undo does.
    boolean looking = in(Phase.RETRYING) || in(Phase.SETTLING) || in(Phase.RECHECKING);
    boolean paidInTime = in(Phase.AWAITING) && checkout.byBuyer() && mayHaveEffect();
    commit(world, world.rules.tick(step, progress, clock));
    BrokenPromise.unless(
        !paidInTime || awaitsBuyer(), "a buyer who paid in time is turned away unseen");
    undoFailed |= looking && in(Phase.STUCK);
  }

  void advanceTo(Instant time) {
    clock = time.isAfter(clock) ? time : clock;
  }

  private void commit(World world, StepDecision decision) {
    boolean wasSettling = in(Phase.SETTLING);
    undoFailed &= in(Phase.RETRYING) || decision.progress().phase() != Phase.RETRYING;
    progress = decision.progress();
    settled |= wasSettling && in(Phase.CLOSED);
    dropStaleNews();
    looksAllowed = awaitsBuyer() ? looksAllowed : 0;
    for (Event event : decision.events()) {
      settled |= event.is(RefundSettled.class);
      BrokenPromise.unless(
          event.context().amount() == world.order.amount(), "the amount changed on the way");
      world.publish(event);
    }
  }

  private Move<World> move(Kind kind, BiConsumer<World, ModelStep> effect, Object... what) {
    String actor = step;
    return new Move<>(kind, actor, world -> effect.accept(world, world.change(actor)), what);
  }
}
