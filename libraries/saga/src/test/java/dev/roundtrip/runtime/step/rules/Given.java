package dev.roundtrip.runtime.step.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.CancelRequested;
import dev.roundtrip.avro.CaptureRequested;
import dev.roundtrip.avro.OrderFailed;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.avro.RetryRequested;
import dev.roundtrip.avro.SettleRequested;
import dev.roundtrip.avro.StepDone;
import dev.roundtrip.avro.StepFailed;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Terms;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;

/** One step's dealings with one order, told as given, when, then. */
final class Given {
  static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
  static final Duration HOLD = Duration.ofMinutes(15);
  static final Instant PAY_BY = START.plus(Duration.ofMinutes(10));
  static final Instant LAPSES_AT = START.plus(Duration.ofDays(7));
  static final Timing TIMING =
      new Timing(Duration.ofSeconds(30), Duration.ofSeconds(10), Duration.ofHours(1));

  /** Everything that can reach a step. An answer is to the call that the step would make next. */
  enum Input {
    BEFORE_DONE(it -> it.hear(it.before(), Signal.DONE, new StepDone())),
    BEFORE_GAVE_UP(it -> it.hear(it.before(), Signal.GAVE_UP, new StepFailed())),
    AFTER_GAVE_UP(Given::afterGivesUp),
    RETRY(it -> it.hear(Route.ORDER, Signal.NOTE, new RetryRequested("ann"))),
    SETTLE(it -> it.hear(Route.ORDER, Signal.NOTE, new SettleRequested("ann", "ticket", ""))),
    CAPTURE(it -> it.hear(Route.ORDER, Signal.NOTE, new CaptureRequested("ann"))),
    RECORD(it -> it.hear(Route.ORDER, Signal.NOTE, new PaymentRecorded("ann", "bank-1"))),
    ORDER_ENDED(it -> it.hear(Route.ORDER, Signal.NOTE, new OrderFailed())),
    AUTHORISED(it -> it.answer(new Outcome.Authorised(Map.of(), LAPSES_AT))),
    OPEN(it -> it.answer(new Outcome.Open(Map.of("id", "p1")))),
    SKIPPED(it -> it.answer(new Outcome.Skipped())),
    PENDING(it -> it.answer(new Outcome.Pending(Map.of()))),
    DONE(it -> it.answer(new Outcome.Done(Map.of()))),
    REFUSED(it -> it.answer(new Outcome.Refused(Failure.DECLINED, "no_funds"))),
    UNDONE(it -> it.answer(new Outcome.Undone(Map.of()))),
    IRREVERSIBLE(it -> it.answer(new Outcome.Irreversible(Map.of()))),
    UNKNOWN(it -> it.answer(new Outcome.Unknown("timeout"))),
    BLOCKED(it -> it.answer(new Outcome.Blocked("http_429", Duration.ZERO))),
    TIME_UP(Given::timeUp),
    RESTART(it -> it.take(it.rules.resume(it.progress, it.now))),
    PROMPT(it -> it.take(it.rules.prompted(it.progress, it.now)));

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold nothing.
    private final Consumer<Given> effect;

    Input(Consumer<Given> effect) {
      this.effect = effect;
    }
  }

  final StepRules rules;
  final List<Event> events = new ArrayList<>();
  final List<Milestone> said = new ArrayList<>();
  Progress progress;
  Event heard;
  Instant now = START;
  private final String step;
  private Terms terms;

  private Given(String step) {
    this.step = step;
    boolean ships = step.equals(Route.SHIPPING);
    this.rules =
        new StepRules(
            step,
            new StepPolicy(
                this::say, List.of(), Set.of(), ships, ships, !ships, StepPolicy.Division.NONE),
            TIMING);
  }

  static Given payment(Input... history) {
    return new Given(Route.PAYMENT).and(history);
  }

  static Given payment(Terms.Mode mode, Terms.Capture capture, Input... history) {
    Given given = new Given(Route.PAYMENT);
    given.terms = new Terms(mode, capture, null, mode.waits() ? PAY_BY : null, null);
    return given.and(history);
  }

  static Given shipping(Input... history) {
    return new Given(Route.SHIPPING).and(history);
  }

  Given and(Input... history) {
    List.of(history).forEach(this::when);
    return this;
  }

  Given after(Duration time) {
    now = now.plus(time);
    return this;
  }

  Given when(Input input) {
    said.clear();
    events.clear();
    input.effect.accept(this);
    return this;
  }

  Given whenAnswered(Outcome outcome) {
    said.clear();
    answer(outcome);
    return this;
  }

  /** As the rules of a whole order would, when the order has parts. */
  Given withheld() {
    StepTransition work = rules.transition(progress, now);
    work.enter(Phase.WITHHELD);
    take(work.decide());
    return this;
  }

  Given whenTheClockTicks() {
    said.clear();
    take(rules.tick(progress, now));
    return this;
  }

  Given then(Phase phase, Milestone... milestones) {
    assertThat(progress.phase()).isEqualTo(phase);
    assertThat(said).containsExactly(milestones);
    return this;
  }

  private SpecificRecord say(Milestone milestone, Context context, String settlement) {
    said.add(milestone);
    return milestone == Milestone.CANCEL_REFUSED
        ? new CancelRefused()
        : terms == null
            ? Vocabulary.ADDED_STEP.say(milestone, context, settlement)
            : new StepDone();
  }

  private String before() {
    return step.equals(Route.PAYMENT) ? Route.INVENTORY : Route.PAYMENT;
  }

  private void afterGivesUp() {
    if (step.equals(Route.PAYMENT)) {
      hear(Route.SHIPPING, Signal.GAVE_UP, new StepFailed());
    } else {
      hear(Route.ORDER, Signal.GAVE_UP, new CancelRequested("ann"));
    }
  }

  private void hear(String from, Signal signal, SpecificRecord body) {
    Event event =
        new Event(
            "o1",
            from,
            1,
            from.equals(Route.ORDER) && progress != null
                ? Event.id("o1", step, progress.sequence())
                : null,
            now,
            body.getSchema().getName(),
            signal,
            Standing.DONE,
            null,
            from.equals(Route.ORDER) && !(body instanceof OrderFailed) ? step : null,
            Route.STANDARD,
            signal == Signal.GAVE_UP ? Failure.of(from, Failure.REFUSED) : null,
            new Context(5000, "JPY", "main", START, START.plus(HOLD), Map.of(), terms),
            body);
    heard = event;
    rules.hear(progress, event, now).ifPresent(this::take);
  }

  Given whenItReads(Event event) {
    said.clear();
    rules.hear(progress, event, now).ifPresent(this::take);
    return this;
  }

  private void answer(Outcome outcome) {
    Operation call = rules.nextCall(progress, 0).orElse(Operation.LOOK_UP);
    take(rules.answered(progress, new CallResult(call, outcome, now), now));
  }

  private void timeUp() {
    Optional<Instant> due = rules.dueAt(progress);
    now = due.orElse(now.plus(Duration.ofDays(1)));
    take(rules.tick(progress, now));
  }

  private void take(StepDecision decision) {
    progress = decision.progress();
    events.addAll(decision.events());
  }
}
