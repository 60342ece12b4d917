package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.kafka.OrderTimers;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.step.rules.CallResult;
import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.runtime.step.rules.Progress;
import dev.roundtrip.runtime.step.rules.Run;
import dev.roundtrip.runtime.step.rules.RunRules;
import dev.roundtrip.runtime.step.rules.Runs;
import dev.roundtrip.runtime.step.rules.Timing;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/**
 * Keeps one provider call going for each of a partition's runs that needs one, and a timer for its
 * next try or its deadline. A call is released only after the decision behind it is committed.
 */
final class CallPlanner {
  private final RunRules rules;
  private final Timing timing;
  private final Provider provider;
  private final PartitionContext partition;
  private final RestingOrders restingOrders;
  private final ReleasedHolds releasedHolds;
  private final BiConsumer<RunId, Optional<CallResult>> onEnd;
  private final KeySeeds seeds;
  private final OrderTimers timers;
  private final Map<RunId, CallAttempts> triesByRun = new HashMap<>();

  /** Whether new charges or labels are stopped. */
  boolean paused;

  /** Whether only looks are made, because the step may have forgotten what it has done. */
  boolean onlyLooks;

  /**
   * {@code onEnd} is called on the partition's thread, without an answer if the call was never
   * sent.
   */
  CallPlanner(
      RunRules rules,
      Timing timing,
      Provider provider,
      PartitionContext partition,
      RestingOrders restingOrders,
      ReleasedHolds releasedHolds,
      KeySeeds seeds,
      BiConsumer<RunId, Optional<CallResult>> onEnd) {
    this.rules = rules;
    this.timing = timing;
    this.provider = provider;
    this.partition = partition;
    this.restingOrders = restingOrders;
    this.releasedHolds = releasedHolds;
    this.onEnd = onEnd;
    this.seeds = seeds;
    this.timers = new OrderTimers(partition);
  }

  /** The runs that are not at rest. */
  List<RunId> open() {
    return timers.orderIds().stream().map(RunId::parse).toList();
  }

  boolean isOpen(RunId id) {
    return timers.has(id.key());
  }

  List<RunId> takeDue(Instant now) {
    return timers.takeDue(now).stream().map(RunId::parse).toList();
  }

  boolean hasTried(RunId id) {
    return triesByRun.containsKey(id);
  }

  CallAttempts triesOf(Run run) {
    CallAttempts tries = triesByRun.computeIfAbsent(RunId.of(run), id -> new CallAttempts());
    tries.follow(run.progress(), partition.now());
    return tries;
  }

  /**
   * Plans each run of the order, because one's answer can bar or free another. Says whether all are
   * at rest.
   */
  boolean plan(Runs runs) {
    List<Run> all = runs.all();
    boolean calling = false;
    for (Run run : all) {
      calling |= triesOf(run).call != null;
    }
    boolean atRest = true;
    for (Run run : all) {
      CallAttempts tries = triesOf(run);
      atRest &= !plan(runs, run, tries, calling && rules.takesTurns());
      calling |= tries.call != null;
    }
    return atRest;
  }

  /** Says whether the run has a call to make, now or later. */
  private boolean plan(Runs runs, Run run, CallAttempts tries, boolean othersTurn) {
    RunId id = RunId.of(run);
    if (tries.call == null && run.number() == Run.CHECKOUT) {
      restingOrders.hasNoCall(id.orderId());
    }
    Optional<Operation> next = rules.nextCall(runs, run, tries.count);
    if (next.isEmpty()) {
      drop(id);
      return false;
    }
    Optional<Instant> due = rules.dueAt(run);
    boolean resting = tries.call == null && partition.now().isBefore(tries.notBefore);
    timers.keep(
        id.key(),
        resting
            ? due.filter(tries.notBefore::isAfter).or(() -> Optional.of(tries.notBefore))
            : due);
    // While paused, a charge that may have gone through is still looked for.
    Operation operation =
        (paused || onlyLooks) && next.get() == Operation.EXECUTE && tries.count > 0
            ? Operation.LOOK_UP
            : next.get();
    if (tries.call == null && !resting && !othersTurn && mayMake(operation, run, tries)) {
      call(workOf(runs, run.progress()), run, tries, operation, due);
    }
    return true;
  }

  private boolean mayMake(Operation operation, Run run, CallAttempts tries) {
    if (releasedHolds.holdsUp(run)) {
      return false;
    }
    if (onlyLooks && operation == Operation.PREPARE) {
      // One try shows whether the order needs the provider at all.
      return !paused && run.number() == Run.CHECKOUT && tries.count == 0;
    }
    return onlyLooks
        ? operation == Operation.LOOK_UP || operation == Operation.REVIEW
        : !(paused && operation.forward());
  }

  Work workOf(Runs runs, Progress run) {
    return seeds.seeded(rules.workOf(runs, run));
  }

  /** For a run that has no more calls to make. One that is in flight is still awaited. */
  void drop(RunId id) {
    timers.drop(id.key());
    provider.dispatcher.releases(id);
    triesByRun.computeIfPresent(id, (same, tries) -> tries.call == null ? null : tries);
  }

  private void call(
      Work work, Run run, CallAttempts tries, Operation operation, Optional<Instant> due) {
    RunId id = RunId.of(run);
    Progress progress = run.progress();
    Instant notAfter = operation.forward() ? due.orElse(Instant.MAX) : Instant.MAX;
    ProviderCall call =
        new ProviderCall(
            operation,
            tries.takePriority(progress, partition.now()),
            progress.deadline() != null,
            notAfter,
            timing.timeoutOf(operation),
            answer -> partition.post(() -> ended(id, answer)));
    tries.call = call;
    if (run.number() == Run.CHECKOUT) {
      restingOrders.callOpened(progress);
    }
    int number = partition.number();
    switch (operation) {
      // Preparing is harmless, so its answer can share a transaction with the event that caused it.
      case PREPARE -> {
        if (onlyLooks) {
          provider.skipIfUnneeded(call, work, number, partition.now());
        } else {
          provider.sendForward(call, work, run.label(), number);
        }
      }
      case EXECUTE ->
          partition.afterCommit(() -> provider.sendForward(call, work, run.label(), number));
      default -> partition.afterCommit(() -> provider.send(call, work));
    }
  }

  private void ended(RunId id, Optional<CallResult> answer) {
    if (answer.isPresent()) {
      Outcome outcome = answer.get().outcome();
      if (outcome instanceof Outcome.Unknown || outcome instanceof Outcome.Blocked) {
        provider.dispatcher.holdsUp(id);
      } else if (!(outcome instanceof Outcome.Open
          && answer.get().operation() == Operation.LOOK_UP)) {
        // A look that finds nothing done leaves the failing call to be made again.
        provider.dispatcher.releases(id);
      }
    }
    onEnd.accept(id, answer);
  }

  /** Whether the provider has been asked for the run's effect, and has given no final answer. */
  boolean unanswered(Run run) {
    return (run.phase() == Phase.STARTED || run.phase() == Phase.CAPTURING)
        && triesOf(run).providerSlow;
  }

  /**
   * A deadline is for the provider. It does not pass while our own queue or a pause is the cause.
   */
  boolean heldByUs(Run run) {
    CallAttempts tries = triesOf(run);
    return switch (run.phase()) {
      case PREPARING -> paused;
      case CHECKING -> tries.firstCallOpen() || (tries.call != null && tries.call.waiting());
      case STARTED ->
          !tries.providerSlow
              && (paused || (tries.call == null ? tries.unsent : tries.call.waiting()));
      default -> false;
    };
  }

  int callsInFlight() {
    return count(call -> !call.waiting());
  }

  int callsQueued() {
    return count(ProviderCall::waiting);
  }

  private int count(Predicate<ProviderCall> wanted) {
    return (int)
        triesByRun.values().stream()
            .filter(tries -> tries.call != null && wanted.test(tries.call))
            .count();
  }

  void withdrawAll() {
    triesByRun.values().forEach(CallAttempts::withdraw);
    triesByRun.keySet().forEach(provider.dispatcher::releases);
  }
}
