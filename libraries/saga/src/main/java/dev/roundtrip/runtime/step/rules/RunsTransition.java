package dev.roundtrip.runtime.step.rules;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * One decision for a whole order in the making: a scratch copy of its runs, and the events said so
 * far.
 */
final class RunsTransition {
  private final TreeMap<Integer, Run> runs = new TreeMap<>();
  private final List<Event> events = new ArrayList<>();
  private final StepPolicy policy;

  final String step;
  final StepRules rules;
  final Instant now;
  @Nullable Account account;

  RunsTransition(String step, StepPolicy policy, StepRules rules, Runs from, Instant now) {
    this.step = step;
    this.policy = policy;
    this.rules = rules;
    this.now = now;
    from.all().forEach(this::put);
    account = from.parts().account();
  }

  Progress checkout() {
    return get(Run.CHECKOUT).progress();
  }

  boolean has(int number) {
    return runs.containsKey(number);
  }

  Run get(int number) {
    return requireNonNull(runs.get(number));
  }

  /** As they are now, with the checkout first. */
  List<Run> all() {
    return List.copyOf(runs.values());
  }

  List<Run> parts() {
    return List.copyOf(runs.tailMap(Run.CHECKOUT, false).values());
  }

  void put(Run run) {
    runs.put(run.number(), run);
  }

  /** Begins a part that has an effect of its own. */
  Run begin(Part part, String causeId) {
    return begin(checkout().context().forPart(part, 0), Phase.PREPARING, causeId);
  }

  /** The run of a part that works on the checkout's effect. It begins if it has not yet. */
  Run sharing(Part part, long amount) {
    if (has(part.number())) {
      return get(part.number());
    }
    Context whole = checkout().context();
    Map<String, String> own = new HashMap<>(whole.references());
    own.keySet()
        .removeIf(name -> !policy.ownReferences().contains(name) && !name.startsWith(step + '.'));
    own.remove(Context.REFUND_ID);
    return begin(whole.forPart(part, amount).with(own), Phase.DONE, checkout().lastEventOf(step));
  }

  private Run begin(Context context, Phase phase, String causeId) {
    Progress whole = checkout();
    Run run =
        Run.of(
            new Progress(
                whole.orderId(),
                phase,
                now,
                0,
                causeId,
                whole.route(),
                context,
                null,
                null,
                null,
                null));
    put(run);
    return run;
  }

  void take(int number, StepDecision decision) {
    put(get(number).after(decision));
    events.addAll(decision.events());
  }

  /** Takes a step that the rules of a single run cannot decide on. */
  void change(int number, Consumer<StepTransition> change) {
    StepTransition work = rules.transition(get(number).progress(), now);
    change.accept(work);
    take(number, StepRules.decide(work));
  }

  /** Gives a run an event that its own rules understand. */
  void pass(int number, Event event) {
    rules.hear(get(number).progress(), event, now).ifPresent(decision -> take(number, decision));
  }

  /** Whether the run's settlement was the last thing said. */
  boolean justSettled(int number) {
    Progress run = get(number).progress();
    Event last = events.isEmpty() ? null : events.get(events.size() - 1);
    return last != null
        && last.id().equals(run.lastEventOf(step))
        && last.is(settlement(run, 0).getClass());
  }

  /** Corrects the amount of that settlement. */
  void settledFor(int number, long amount) {
    int last = events.size() - 1;
    events.set(last, events.get(last).withBody(settlement(get(number).progress(), amount)));
  }

  private SpecificRecord settlement(Progress run, long amount) {
    return policy
        .words()
        .say(
            Milestone.UNDO_SETTLED, run.context().withAmount(amount), run.undoSoFar().settlement());
  }

  RunsDecision decide() {
    // A review that found nothing leaves nothing behind.
    List<Run> kept =
        parts().stream()
            .filter(
                run ->
                    run.phase() != Phase.DONE
                        || run.progress().sequence() > 0
                        || run.review() != null)
            .toList();
    return new RunsDecision(new Runs(checkout(), new PartRuns(kept, account)), List.copyOf(events));
  }
}
