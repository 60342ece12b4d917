package dev.roundtrip.runtime.step;

import dev.roundtrip.api.steps.StepProgress;
import dev.roundtrip.api.steps.StepStatus;
import dev.roundtrip.avro.CaptureRequested;
import dev.roundtrip.avro.Prompt;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.kafka.FreshStart;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.runtime.kafka.Worker;
import dev.roundtrip.runtime.step.ProviderCall.Priority;
import dev.roundtrip.runtime.step.rules.CallResult;
import dev.roundtrip.runtime.step.rules.Forgotten;
import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.runtime.step.rules.Progress;
import dev.roundtrip.runtime.step.rules.Run;
import dev.roundtrip.runtime.step.rules.RunRules;
import dev.roundtrip.runtime.step.rules.Runs;
import dev.roundtrip.runtime.step.rules.RunsDecision;
import dev.roundtrip.runtime.step.rules.Timing;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a step's rules on one partition: gives them its events, answers and times, stores what they
 * decide, and has the calls planned.
 */
final class StepWorker implements Worker {
  static final StoredType<String> CURSOR_TABLE = StoredType.of("cursor", String.class);

  private static final Outcome HELD_BY_US = new Outcome.Blocked("queued", Duration.ZERO);

  /** After a gap, how long it takes to learn what has been said meanwhile. */
  private static final Duration CATCHING_UP = Duration.ofSeconds(2);

  private static final Set<Phase> WOKEN_BY_PROMPTS =
      EnumSet.of(Phase.CHECKING, Phase.VERIFYING, Phase.CAPTURING, Phase.IN_DOUBT, Phase.WATCHING);

  private final String step;
  private final RunRules rules;
  private final Provider provider;
  private final PartitionContext partition;
  private final RunStore store;
  private final Pause pause;
  private final FreshStart freshStart;
  private final ReleasedHolds releasedHolds;
  private final CallPlanner calls;
  private final DeferredReviews deferredReviews;
  private final RestingOrders restingOrders;
  private final Optional<FeedReader> feedReader;
  private final Optional<PromptInbox> prompts;
  private final KeySeeds seeds;
  private final ForgottenEffects forgotten;
  private final ListingReader listing;
  private final Adoption adoption;
  private final DispatchQuestions questions;

  private Instant restsEndFrom = Instant.MIN;

  StepWorker(
      RunRules rules,
      Timing timing,
      Duration hold,
      List<Topic<Event>> inputs,
      Provider provider,
      PartitionContext partition) {
    this.step = rules.step();
    this.rules = rules;
    this.provider = provider;
    this.partition = partition;
    this.store = new RunStore(partition);
    this.pause = new Pause(partition);
    this.freshStart = new FreshStart(partition, hold);
    this.releasedHolds = new ReleasedHolds(partition, freshStart, inputs);
    this.restingOrders = new RestingOrders(rules.single(), partition);
    this.seeds = new KeySeeds(partition);
    this.calls =
        new CallPlanner(
            rules, timing, provider, partition, restingOrders, releasedHolds, seeds, this::ended);
    this.deferredReviews = new DeferredReviews(partition);
    calls.paused = pause.by().isPresent();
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
        feed.isPresent() || rules.divides()
            ? Optional.of(new PromptInbox(step, provider.prompts, partition, cursors, this::take))
            : Optional.empty();
    this.forgotten = new ForgottenEffects(partition);
    this.adoption = new Adoption(rules, provider, partition, forgotten);
    this.listing =
        new ListingReader(
            step,
            provider,
            timing,
            partition,
            cursors,
            store,
            forgotten,
            orderId -> prompted(orderId, Priority.FORWARD));
    this.questions =
        new DispatchQuestions(rules, provider, partition, store, deferredReviews, this::review);
    calls.onlyLooks = !listing.done();
    provider.listingReaders.add(listing);
  }

  void hear(Event event) {
    if (rules.concerns(event)) {
      seeds.drawOnce(store, provider.partitions);
      Runs before = store.find(event.orderId()).orElse(null);
      if (before != null && event.is(CaptureRequested.class)) {
        hurry(before.checkout(), Priority.AWAITED);
      }
      rules
          .hear(before, retimed(event), partition.now())
          .ifPresent(decision -> heard(before, decision));
      return;
    }
    releasedHolds.overhear(event);
    if (event.step().equals(Route.ORDER) && event.standing() == Standing.CLOSED) {
      provider.details.forget(event.orderId());
    }
  }

  private Event retimed(Event event) {
    Context context = freshStart.retimed(event.context());
    return context.equals(event.context()) ? event : event.in(context);
  }

  /** Called before anything that applies an order's deadlines. The caller plans its calls. */
  private Runs retimed(Runs stored) {
    Optional<Instant> start = freshStart.after(stored.checkout().context());
    if (start.isEmpty()) {
      return stored;
    }
    RunsDecision decision =
        rules.retimed(stored, freshStart::retimed, start.get(), partition.now());
    record(stored, decision);
    return decision.runs();
  }

  private void heard(@Nullable Runs before, RunsDecision decision) {
    Runs after = decision.runs();
    record(before, decision);
    if (before != null && after.parts().isEmpty() && putOff(before.checkout(), after.checkout())) {
      store.forget(after.orderId());
    } else {
      plan(after);
    }
  }

  /** Whether the order is in a doubt whose first call waits in the store. */
  private boolean putOff(Progress before, Progress after) {
    return (before.phase() == Phase.IN_DOUBT
            && after.phase() == Phase.IN_DOUBT
            && !calls.isOpen(new RunId(after.orderId(), Run.CHECKOUT)))
        || restingOrders.putOff(before, after, partition.now());
  }

  void detailsArrived(Details details) {
    provider.details.keep(details);
  }

  @Override
  public void resume(Instant now) {
    if (restsEndFrom.equals(Instant.MIN) && partition.number() == 0) {
      pause.putOnRecord();
    }
    releasedHolds.resume();
    restsEndFrom = now.plus(CATCHING_UP);
    resume(calls.open(), now);
  }

  private void resume(List<RunId> open, Instant now) {
    for (RunId id : open) {
      Runs before = retimed(store.get(id.orderId()));
      Run run = before.get(id.number());
      if (!calls.hasTried(id)) {
        // The last worker's call may have taken effect, so begin with a look.
        lookFirst(run);
      }
      record(before, rules.resume(before, id.number(), now));
    }
    planAll(open);
  }

  @Override
  public void tick(Instant now) {
    freshStart.tick(now);
    seeds.drawOnce(store, provider.partitions);
    listing.tick(now);
    if (calls.onlyLooks == listing.done()) {
      calls.onlyLooks = !listing.done();
      resume(calls.open(), now);
    }
    if (!now.isBefore(restsEndFrom) && releasedHolds.tick(now, this::holdReleased)) {
      resume(openRuns().filter(releasedHolds::concerns).map(RunId::of).toList(), now);
    }
    calls.takeDue(now).forEach(id -> fellDue(id, now));
    // A payment that was recorded in time, or a cancellation, counts even if we read it late.
    if (!now.isBefore(restsEndFrom) && partition.caughtUpOn(Topics.ORDERS)) {
      for (String orderId : restingOrders.takeDue(now)) {
        Runs before = retimed(store.get(orderId));
        if (before.checkout().phase() == Phase.IN_DOUBT) {
          plan(before);
        } else {
          apply(before, rules.tick(before, Run.CHECKOUT, now));
        }
      }
    }
    deferredReviews.takeDue().forEach(this::review);
    feedReader.ifPresent(reader -> reader.tick(now));
    if (listing.done()) {
      questions.tick();
      prompts.ifPresent(inbox -> inbox.tick(now));
    } else {
      prompts.ifPresent(inbox -> inbox.peek(now, this::glanceAt));
    }
  }

  private void holdReleased(String orderId) {
    if (calls.isOpen(new RunId(orderId, Run.CHECKOUT))) {
      Runs before = store.get(orderId);
      apply(before, rules.holdReleased(before, partition.now()));
    }
  }

  private void glanceAt(Prompt prompt) {
    if (prompt.getQuestion() != null) {
      questions.answerIfUninvolved(prompt);
    }
  }

  private void take(Prompt prompt) {
    if (prompt.getQuestion() == null) {
      forgotten.change(prompt.getOrderId(), Forgotten::prompted);
      prompted(prompt.getOrderId(), Priority.FORWARD);
    } else {
      questions.asked(prompt);
    }
  }

  private void fellDue(RunId id, Instant now) {
    Runs before = store.get(id.orderId());
    Run run = before.get(id.number());
    if (run.phase() == Phase.IN_DOUBT && calls.triesOf(run).firstCallOpen()) {
      // Nobody is called to a doubt that the provider has yet to be asked about.
      return;
    }
    // Reading our topics and the provider's listing is a part of our own start.
    Runs started =
        calls.onlyLooks || releasedHolds.holdsUp(run)
            ? rules.resume(before, id.number(), now).runs()
            : before;
    Runs held = calls.heldByUs(run) ? renewDeadline(started, id, now).runs() : started;
    apply(before, rules.tick(held, id.number(), now));
  }

  private RunsDecision renewDeadline(Runs runs, RunId id, Instant now) {
    return rules.answered(
        runs, id.number(), new CallResult(Operation.PREPARE, HELD_BY_US, now), now);
  }

  private void ended(RunId id, Optional<CallResult> answer) {
    Runs before = store.get(id.orderId());
    Run run = before.get(id.number());
    Instant now = partition.now();
    calls.triesOf(run).ended(answer, run.progress(), now);
    RunsDecision decision =
        answer
            .map(each -> rules.answered(before, id.number(), each, now))
            .orElseGet(() -> RunsDecision.nothing(before));
    if (run.phase() == Phase.PREPARING) {
      answer.ifPresent(
          each -> adoption.noteRefusal(() -> calls.workOf(before, run.progress()), each));
    }
    if (!decision.runs().has(id.number())) {
      calls.drop(id);
    }
    apply(before, decision);
  }

  /** By a request, such as that of a buyer who has come back from paying. */
  void prompted(String orderId) {
    prompted(orderId, Priority.AWAITED);
  }

  private void prompted(String orderId, Priority priority) {
    store
        .find(orderId)
        .map(this::retimed)
        .ifPresent(
            before -> {
              hurry(before.checkout(), priority);
              before.all().stream()
                  .filter(run -> WOKEN_BY_PROMPTS.contains(run.phase()))
                  .forEach(run -> calls.triesOf(run).wake());
              apply(before, rules.prompted(before, partition.now()));
              if (!deferredReviews.defer(orderId)) {
                review(orderId);
              }
            });
  }

  private void review(String orderId) {
    Runs before = store.get(orderId);
    apply(before, rules.review(before, partition.now()));
  }

  private void hurry(Progress checkout, Priority priority) {
    switch (checkout.phase()) {
      case AWAITING, CHECKING, SECURED, VERIFYING, CAPTURING ->
          calls.triesOf(Run.of(checkout)).hurry(priority);
      default -> {}
    }
  }

  private void apply(Runs before, RunsDecision decision) {
    record(before, decision);
    plan(decision.runs());
  }

  private void record(@Nullable Runs before, RunsDecision decision) {
    store.save(before, decision.runs());
    decision.events().forEach(partition::publish);
    if (!listing.providerUsed() && rules.involvesProvider(decision.runs())) {
      listing.noteProviderUsed();
    }
    for (Event event : decision.events()) {
      listing.acted();
      if (forgotten.any()
          && rules.reportsEffect(event)
          && !forgotten.of(event.orderId()).items().isEmpty()) {
        // An effect that was adopted has a past: refunds, a dispute or scans.
        deferredReviews.add(event.orderId());
      }
    }
    Progress from = before == null ? null : before.checkout();
    Progress to = decision.runs().checkout();
    if (!to.equals(from)) {
      restingOrders.moved(from, to);
    }
    if (from != null && from.phase() != to.phase() && !to.context().mode().manual()) {
      provider.earnedReads.moved(from.phase(), to.phase(), partition.now());
    }
  }

  private void plan(Runs decided) {
    Runs runs = forgotten.any() && listing.done() ? adoptInto(decided) : decided;
    if (calls.plan(runs)) {
      provider.details.forget(runs.orderId());
      store.forget(runs.orderId());
    }
  }

  private Runs adoptInto(Runs decided) {
    Runs runs = decided;
    for (Run run : decided.all()) {
      Optional<RunsDecision> adopted =
          run.phase() == Phase.PREPARING && calls.triesOf(run).call == null
              ? adoption.of(runs, run)
              : Optional.empty();
      if (adopted.isPresent()) {
        record(runs, adopted.get());
        runs = adopted.get().runs();
        lookFirst(runs.get(run.number()));
      }
    }
    return runs;
  }

  private void lookFirst(Run run) {
    if (run.phase() == Phase.STARTED) {
      calls.triesOf(run).count = 1;
    }
  }

  private void planAll(List<RunId> runs) {
    runs.stream().map(RunId::orderId).distinct().forEach(orderId -> plan(store.get(orderId)));
  }

  /** Stops new charges or labels, or with null starts them again. Undoing goes on. */
  void pause(@Nullable String by) {
    boolean ending = pause.by().isPresent() && by == null;
    pause.set(by);
    calls.paused = by != null;

    List<RunId> open = calls.open();
    for (RunId id : open) {
      Runs runs = store.get(id.orderId());
      Run run = runs.get(id.number());
      calls.triesOf(run).withdraw();
      if (ending && run.phase() == Phase.STARTED) {
        // The pause has used up the deadline and lengthened the back-off.
        calls.triesOf(run).startAfresh();
        record(runs, renewDeadline(runs, id, partition.now()));
      }
    }
    planAll(open);
  }

  private Stream<Run> openRuns() {
    return calls.open().stream().map(id -> store.get(id.orderId()).get(id.number()));
  }

  Stream<Progress> unanswered() {
    return openRuns().filter(calls::unanswered).map(Run::progress);
  }

  StepStatus status(boolean sandbox) {
    List<Run> open = openRuns().filter(run -> run.phase() != Phase.WATCHING).toList();
    Optional<Dispatcher.Trouble> trouble =
        provider
            .dispatcher
            .trouble()
            .filter(any -> !open.isEmpty())
            .or(() -> listing.trouble().filter(any -> listing.providerUsed() || !open.isEmpty()))
            .or(() -> feedReader.flatMap(FeedReader::trouble));
    return new StepStatus(
        step,
        sandbox,
        pause.by().isPresent(),
        pause.by().orElse(null),
        (int) open.stream().map(run -> run.progress().orderId()).distinct().count(),
        calls.callsInFlight(),
        calls.callsQueued(),
        trouble.map(Dispatcher.Trouble::code).orElse(null),
        trouble.map(Dispatcher.Trouble::since).orElse(null),
        open.stream()
            .flatMap(run -> rules.dueAt(run).stream())
            .min(Comparator.naturalOrder())
            .orElse(null),
        open.stream()
            .filter(calls::unanswered)
            .map(run -> run.progress().context())
            .collect(Collectors.toMap(Context::currency, Context::amount, Math::addExact)),
        forgotten.forPerson());
  }

  ForgottenEffects forgotten() {
    return forgotten;
  }

  Optional<StepOrders.Found> find(String orderId) {
    return store
        .find(orderId)
        .map(
            runs ->
                new StepOrders.Found(
                    calls.workOf(runs, runs.checkout()), runs.checkout().phase().awaits()));
  }

  Work label(String orderId, String partId) {
    Optional<Runs> runs = store.find(orderId);
    Progress label =
        runs.flatMap(known -> known.label(partId))
            .orElseThrow(() -> new Problem(404, "No label was bought for that parcel."));
    if (!label.phase().stands()) {
      throw new Problem(409, "That label is still being bought, or is no longer to be used.");
    }
    return calls.workOf(runs.orElseThrow(), label);
  }

  <T> CompletionStage<T> onceCommitted(T value) {
    CompletableFuture<T> answer = new CompletableFuture<>();
    partition.answer(answer, value);
    return answer;
  }

  Optional<StepProgress> statusOf(String orderId) {
    return store
        .find(orderId)
        .map(runs -> runs.get(Run.CHECKOUT))
        .map(
            run ->
                new StepProgress(
                    run.phase().name(), rules.dueAt(run).orElse(null), run.progress().attempt()));
  }

  @Override
  public void close() {
    calls.withdrawAll();
    provider.listingReaders.remove(listing);
  }
}
