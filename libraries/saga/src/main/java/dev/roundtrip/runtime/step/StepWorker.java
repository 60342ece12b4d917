package dev.roundtrip.runtime.step;

import dev.roundtrip.api.steps.StepProgress;
import dev.roundtrip.api.steps.StepStatus;
import dev.roundtrip.avro.CaptureRequested;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.kafka.OrderTimers;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.runtime.kafka.Worker;
import dev.roundtrip.runtime.step.Call.Priority;
import dev.roundtrip.runtime.step.rules.CallResult;
import dev.roundtrip.runtime.step.rules.Decision;
import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.runtime.step.rules.Progress;
import dev.roundtrip.runtime.step.rules.StepRules;
import dev.roundtrip.runtime.step.rules.Timing;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/**
 * Runs a step's rules on one partition: stores what they decide, and keeps one provider call going
 * for each order that needs one. A call is released only after the decision behind it is committed.
 */
final class StepWorker implements Worker {
  private static final StoredType<String> CURSOR_TABLE = StoredType.of("cursor", String.class);
  private static final StoredType<Progress> PROGRESS_TABLE =
      StoredType.of("progress", Progress.class);
  private static final StoredType<String> CONTROL_TABLE = StoredType.of("control", String.class);
  private static final String PAUSED_BY = "paused-by";
  private static final Outcome HELD_BY_US = new Outcome.Blocked("queued", Duration.ZERO);

  /** After a gap, how long it takes to learn what has been said meanwhile. */
  private static final Duration CATCHING_UP = Duration.ofSeconds(2);

  private static final Set<Phase> WOKEN_BY_PROMPTS =
      EnumSet.of(Phase.CHECKING, Phase.VERIFYING, Phase.CAPTURING, Phase.IN_DOUBT, Phase.WATCHING);

  private final String step;
  private final StepRules rules;
  private final Timing timing;
  private final Provider provider;
  private final PartitionContext partition;
  private final StateTable<Progress> progresses;
  private final StateTable<String> controls;
  private final OrderTimers timers;
  private final RestingOrders restingOrders;
  private final Optional<FeedReader> feedReader;
  private final Optional<PromptInbox> prompts;
  private final Map<String, Tries> triesByOrder = new HashMap<>();
  private Optional<String> pausedBy;
  private Instant restsEndFrom = Instant.MIN;

  StepWorker(
      String step, StepRules rules, Timing timing, Provider provider, PartitionContext partition) {
    this.step = step;
    this.rules = rules;
    this.timing = timing;
    this.provider = provider;
    this.partition = partition;
    this.progresses = partition.table(PROGRESS_TABLE);
    this.controls = partition.table(CONTROL_TABLE);
    this.timers = new OrderTimers(partition);
    this.restingOrders = new RestingOrders(rules, partition);
    this.pausedBy = controls.get(PAUSED_BY);
    StateTable<String> cursors = partition.table(CURSOR_TABLE);
    Optional<Feed> feed = provider.step.feed();
    this.feedReader =
        feed.filter(any -> partition.number() == FeedReader.PARTITION)
            .map(
                it ->
                    new FeedReader(
                        step,
                        it,
                        provider.earnedReads,
                        provider.step::sandbox,
                        ForkJoinPool.commonPool(),
                        partition,
                        cursors));
    this.prompts =
        feed.map(
            any ->
                new PromptInbox(
                    step,
                    provider.prompts,
                    partition,
                    cursors,
                    orderId -> prompted(orderId, Priority.FORWARD)));
  }

  void hear(Event event) {
    if (rules.concerns(event)) {
      Progress before = progresses.get(event.orderId()).orElse(null);
      if (before != null && event.is(CaptureRequested.class)) {
        hurry(before, Priority.AWAITED);
      }
      rules.hear(before, event, partition.now()).ifPresent(decision -> heard(before, decision));
    } else if (event.step().equals(Route.ORDER) && event.standing() == Standing.CLOSED) {
      provider.details.forget(event.orderId());
    }
  }

  private void heard(@Nullable Progress before, Decision decision) {
    Progress after = decision.progress();
    record(before, decision);
    if (before != null
        && (isPutOff(before, after) || restingOrders.putOff(before, after, partition.now()))) {
      progresses.forget(after.orderId());
    } else {
      plan(after);
    }
  }

  /** Whether the order is in a doubt whose first call still waits in the store. */
  private boolean isPutOff(Progress before, Progress after) {
    return before.phase() == Phase.IN_DOUBT
        && after.phase() == Phase.IN_DOUBT
        && !timers.has(after.orderId());
  }

  void detailsArrived(Details details) {
    provider.details.keep(details);
  }

  @Override
  public void resume(Instant now) {
    restsEndFrom = now.plus(CATCHING_UP);
    for (String orderId : timers.orderIds()) {
      Progress before = progressOf(orderId);
      if (before.phase() == Phase.STARTED && !triesByOrder.containsKey(orderId)) {
        // The last worker's call may have taken effect, so begin with a look.
        triesOf(before).count = 1;
      }
      apply(before, rules.resume(before, now));
    }
  }

  @Override
  public void tick(Instant now) {
    for (String orderId : timers.takeDue(now)) {
      Progress before = progressOf(orderId);
      if (before.phase() == Phase.IN_DOUBT && triesOf(before).firstCallOpen()) {
        // Nobody is called to a doubt that the provider has yet to be asked about.
        continue;
      }
      Decision held =
          heldByUs(before) ? renewDeadline(before, now) : new Decision(before, List.of());
      apply(before, rules.tick(held.progress(), now));
    }
    // A payment that was recorded in time, or a cancellation, counts even if we read it late.
    if (!now.isBefore(restsEndFrom) && partition.caughtUpOn(Topics.ORDERS)) {
      for (String orderId : restingOrders.takeDue(now)) {
        Progress before = progressOf(orderId);
        if (before.phase() == Phase.IN_DOUBT) {
          plan(before);
        } else {
          apply(before, rules.tick(before, now));
        }
      }
    }
    feedReader.ifPresent(reader -> reader.tick(now));
    prompts.ifPresent(inbox -> inbox.tick(now));
  }

  /**
   * A deadline is for the provider. It does not pass while our own queue or a pause is the cause.
   */
  private boolean heldByUs(Progress progress) {
    Tries tries = triesOf(progress);
    if (progress.phase() == Phase.PREPARING) {
      return pausedBy.isPresent();
    }
    if (progress.phase() == Phase.CHECKING) {
      return tries.firstCallOpen() || (tries.call != null && tries.call.waiting());
    }
    return progress.phase() == Phase.STARTED
        && !tries.providerSlow
        && (pausedBy.isPresent() || (tries.call == null ? tries.unsent : tries.call.waiting()));
  }

  private Decision renewDeadline(Progress progress, Instant now) {
    return rules.answered(progress, new CallResult(Operation.PREPARE, HELD_BY_US, now), now);
  }

  private void ended(String orderId, Optional<CallResult> answer) {
    Progress before = progressOf(orderId);
    Instant now = partition.now();
    triesOf(before).ended(answer, before, now);
    apply(
        before,
        answer
            .map(each -> rules.answered(before, each, now))
            .orElseGet(() -> new Decision(before, List.of())));
  }

  /** By a request, such as that of a buyer who has come back from paying. */
  void prompted(String orderId) {
    prompted(orderId, Priority.AWAITED);
  }

  private void prompted(String orderId, Priority priority) {
    progresses
        .get(orderId)
        .ifPresent(
            before -> {
              hurry(before, priority);
              if (WOKEN_BY_PROMPTS.contains(before.phase())) {
                triesOf(before).wake();
              }
              apply(before, rules.prompted(before, partition.now()));
            });
  }

  private void hurry(Progress progress, Priority priority) {
    switch (progress.phase()) {
      case AWAITING, CHECKING, SECURED, VERIFYING, CAPTURING -> triesOf(progress).hurry(priority);
      default -> {}
    }
  }

  private void apply(@Nullable Progress before, Decision decision) {
    record(before, decision);
    plan(decision.progress());
  }

  private void record(@Nullable Progress before, Decision decision) {
    Progress after = decision.progress();
    if (!after.equals(before)) {
      progresses.put(after.orderId(), after);
      restingOrders.moved(before, after);
    }
    decision.events().forEach(partition::publish);
    if (before != null && before.phase() != after.phase() && !after.context().mode().manual()) {
      provider.earnedReads.moved(before.phase(), after.phase(), partition.now());
    }
  }

  private void plan(Progress progress) {
    String orderId = progress.orderId();
    Tries tries = triesOf(progress);
    if (tries.call == null) {
      restingOrders.hasNoCall(orderId);
    }
    Optional<Operation> next = rules.nextCall(progress, tries.count);
    if (next.isEmpty()) {
      timers.drop(orderId);
      provider.details.forget(orderId);
      progresses.forget(orderId);
      if (tries.call == null) {
        triesByOrder.remove(orderId);
      }
      return;
    }
    Optional<Instant> due = rules.dueAt(progress);
    boolean resting = tries.call == null && partition.now().isBefore(tries.notBefore);
    timers.keep(
        orderId,
        resting
            ? due.filter(tries.notBefore::isAfter).or(() -> Optional.of(tries.notBefore))
            : due);
    if (tries.call == null && !resting) {
      // While paused, a charge that may have gone through is still looked for.
      boolean lookInstead =
          pausedBy.isPresent() && next.get() == Operation.EXECUTE && tries.count > 0;
      call(progress, tries, lookInstead ? Operation.LOOK_UP : next.get(), due);
    }
  }

  private void call(Progress progress, Tries tries, Operation operation, Optional<Instant> due) {
    String orderId = progress.orderId();
    if (operation.forward() && pausedBy.isPresent()) {
      return;
    }
    Instant notAfter = operation.forward() ? due.orElse(Instant.MAX) : Instant.MAX;
    Call call =
        new Call(
            operation,
            tries.takePriority(progress, partition.now()),
            progress.deadline() != null,
            notAfter,
            timing.timeoutOf(operation),
            answer -> partition.post(() -> ended(orderId, answer)));
    tries.call = call;
    restingOrders.callOpened(progress);
    Work work = workOf(progress);
    int number = partition.number();
    switch (operation) {
      // Preparing is harmless, so its answer can share a transaction with the event that caused it.
      case PREPARE -> provider.sendForward(call, work, number);
      case EXECUTE -> partition.afterCommit(() -> provider.sendForward(call, work, number));
      default -> partition.afterCommit(() -> provider.send(call, work));
    }
  }

  /** Stops new charges or labels, or with null starts them again. Undoing goes on. */
  void pause(@Nullable String by) {
    boolean ending = pausedBy.isPresent() && by == null;
    pausedBy = Optional.ofNullable(by);
    pausedBy.ifPresentOrElse(
        name -> controls.put(PAUSED_BY, name), () -> controls.delete(PAUSED_BY));
    for (String orderId : timers.orderIds()) {
      Progress progress = progressOf(orderId);
      triesOf(progress).withdraw();
      if (ending && progress.phase() == Phase.STARTED) {
        // The pause has used up the deadline and lengthened the back-off.
        triesOf(progress).startAfresh();
        apply(progress, renewDeadline(progress, partition.now()));
      } else {
        plan(progress);
      }
    }
  }

  StepStatus status(boolean sandbox) {
    List<Progress> open =
        timers.orderIds().stream()
            .map(this::progressOf)
            .filter(progress -> progress.phase() != Phase.WATCHING)
            .toList();
    Optional<Dispatcher.Trouble> trouble =
        provider
            .dispatcher
            .trouble()
            .filter(any -> !open.isEmpty())
            .or(() -> feedReader.flatMap(FeedReader::trouble));
    return new StepStatus(
        step,
        sandbox,
        pausedBy.isPresent(),
        pausedBy.orElse(null),
        open.size(),
        (int)
            triesByOrder.values().stream()
                .filter(tries -> tries.call != null && !tries.call.waiting())
                .count(),
        (int)
            triesByOrder.values().stream()
                .filter(tries -> tries.call != null && tries.call.waiting())
                .count(),
        trouble.map(Dispatcher.Trouble::code).orElse(null),
        trouble.map(Dispatcher.Trouble::since).orElse(null),
        open.stream()
            .flatMap(progress -> rules.dueAt(progress).stream())
            .min(Comparator.naturalOrder())
            .orElse(null));
  }

  Optional<StepOrders.Found> find(String orderId) {
    return progresses
        .get(orderId)
        .map(progress -> new StepOrders.Found(workOf(progress), progress.phase().awaits()));
  }

  Work label(String orderId, String partId) {
    Progress progress =
        progresses
            .get(orderId)
            .filter(any -> partId.equals(Part.FIRST_PARCEL.id()))
            .filter(checkout -> checkout.context().references().containsKey(Context.SHIPMENT_ID))
            .orElseThrow(() -> new Problem(404, "No label was bought for that parcel."));
    if (progress.phase() != Phase.DONE && progress.phase() != Phase.GONE) {
      throw new Problem(409, "That label is still being bought, or is no longer to be used.");
    }
    return workOf(progress);
  }

  <T> CompletionStage<T> onceCommitted(T value) {
    CompletableFuture<T> answer = new CompletableFuture<>();
    partition.answer(answer, value);
    return answer;
  }

  private Work workOf(Progress progress) {
    return new Work(step, progress.orderId(), progress.context(), progress.attempt());
  }

  Optional<StepProgress> statusOf(String orderId) {
    return progresses
        .get(orderId)
        .map(
            progress ->
                new StepProgress(
                    progress.phase().name(),
                    rules.dueAt(progress).orElse(null),
                    progress.attempt()));
  }

  @Override
  public void close() {
    triesByOrder.values().forEach(Tries::withdraw);
  }

  private Progress progressOf(String orderId) {
    return progresses
        .get(orderId)
        .orElseThrow(
            () ->
                new IllegalStateException(step + " has open work but no progress for " + orderId));
  }

  private Tries triesOf(Progress progress) {
    Tries tries = triesByOrder.computeIfAbsent(progress.orderId(), orderId -> new Tries());
    tries.follow(progress, partition.now());
    return tries;
  }
}
