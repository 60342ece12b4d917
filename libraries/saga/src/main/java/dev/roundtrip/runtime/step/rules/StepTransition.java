package dev.roundtrip.runtime.step.rules;

import dev.roundtrip.runtime.step.rules.Progress.Undo;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Terms;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** One decision in the making: a scratch copy of the progress, and the events said so far. */
final class StepTransition {
  private final String step;
  private final StepPolicy policy;
  private final String orderId;
  private final Route route;
  private final List<Event> events = new ArrayList<>(2);
  private int sequence;

  final Instant now;
  Phase phase;
  Instant since;
  String causeId;
  Context context;
  @Nullable Failure cause;
  @Nullable Instant deadline;
  Undo undo;
  boolean prompted;

  StepTransition(String step, StepPolicy policy, Progress from, Instant now) {
    this.step = step;
    this.policy = policy;
    this.now = now;
    orderId = from.orderId();
    route = from.route();
    sequence = from.sequence();
    phase = from.phase();
    since = from.since();
    causeId = from.causeId();
    context = from.context();
    cause = from.cause();
    deadline = from.deadline();
    undo = from.undoSoFar();
    prompted = from.prompted() != null;
  }

  void enter(Phase next) {
    phase = next;
    since = now;
    deadline = null;
    prompted = false;
  }

  /** Takes over what one of the step's own events carries of its progress. */
  void recall(Event said) {
    sequence = said.sequence();
    causeId = said.id();
    context = said.context();
    cause = said.cause();
  }

  /** Who has this step's effect. */
  Terms.Mode mode() {
    return policy.modeOf(context);
  }

  /** Whether an effect that is only authorised lets the order go on. */
  boolean capturesLater() {
    return policy.followsTerms() && context.capturesAtDispatch();
  }

  boolean reached(@Nullable Instant time) {
    return time != null && !now.isBefore(time);
  }

  /** Whether the look that has just been answered has to be made again. */
  boolean takePrompt() {
    boolean was = prompted;
    prompted = false;
    return was;
  }

  Failure failure(String reason, @Nullable String code) {
    return new Failure(step, reason, code);
  }

  /** Gives up when nothing can have taken effect. */
  void close(@Nullable Failure failure) {
    blame(failure);
    enter(Phase.CLOSED);
    say(Milestone.FAILED);
  }

  /** Gives up, and leaves it to the rest of the order when the undo begins. */
  void withhold(Event request) {
    causeId = request.id();
    blame(request.cause());
    enter(Phase.WITHHELD);
  }

  void learn(Map<String, String> references) {
    context = context.with(references);
  }

  /** Only the first cause counts. */
  void blame(@Nullable Failure failure) {
    cause = cause == null ? failure : cause;
  }

  void say(Milestone milestone) {
    say(milestone, milestone.standing, null);
  }

  void say(Milestone milestone, @Nullable String trouble) {
    say(milestone, milestone.standing, trouble);
  }

  void say(Milestone milestone, Standing standing, @Nullable String trouble) {
    boolean othersWait =
        policy.othersAwaitItsUndo()
            && (milestone == Milestone.UNDO_DELAYED || milestone == Milestone.UNDO_FAILED);
    // Neighbours act on the checkout alone.
    Signal signal = othersWait || context.part() != null ? Signal.NOTE : milestone.signal;
    emit(policy.words().say(milestone, context, undo.settlement()), signal, standing, trouble);
  }

  /** Reports a fact, which is no milestone of the work. With a trouble it asks for a person. */
  void note(SpecificRecord body, @Nullable String trouble) {
    emit(body, Signal.NOTE, trouble == null ? Standing.DONE : Standing.STUCK, trouble);
  }

  private void emit(
      SpecificRecord body, Signal signal, Standing standing, @Nullable String trouble) {
    Event event =
        new Event(
            orderId,
            step,
            ++sequence,
            causeId,
            now,
            body.getSchema().getName(),
            signal,
            standing,
            trouble,
            null,
            route,
            cause,
            context,
            body);
    events.add(event);
    causeId = event.id();
  }

  StepDecision decide() {
    return new StepDecision(
        new Progress(
            orderId,
            phase,
            since,
            sequence,
            causeId,
            route,
            context,
            cause,
            deadline,
            undo.equals(Undo.FIRST) ? null : undo,
            prompted ? Boolean.TRUE : null),
        List.copyOf(events));
  }
}
