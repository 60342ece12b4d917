package dev.roundtrip.runtime.step.rules;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.avro.NothingToRefund;
import dev.roundtrip.avro.RetryRequested;
import dev.roundtrip.avro.SettleRequested;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Topics;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Derives what a step knows of one order from the order's events.
 *
 * <p>The record has what the step heard and what it said, but not its provider's answers. So the
 * live rules hear each event again, no later than before the step's own event that names it as its
 * cause. What they then decide counts if they say nothing, or say just what is on record. Each of
 * the step's other events came of an answer or a timer, and {@link EventRecall} reads it.
 *
 * <p>An event to which the rules would say something new is left for a worker to hear.
 */
public final class RunsReplay {
  private final RunRules rules;
  private final List<Event> record;

  /** The step's own events that the state does not reflect yet. */
  private final Deque<Event> said = new ArrayDeque<>();

  private final List<Event> unheard = new ArrayList<>();
  private @Nullable Runs runs;

  private RunsReplay(RunRules rules, List<Event> record) {
    this.rules = rules;
    this.record = record;
    for (Event event : record) {
      if (event.step().equals(rules.step())) {
        said.add(event);
      } else if (rules.concerns(event)) {
        unheard.add(event);
      }
    }
  }

  /**
   * Empty if the step has not started on the order.
   *
   * @param record about in the order of their times, and those of one topic in its order
   */
  public static Optional<Runs> of(RunRules rules, List<Event> record, Instant now) {
    return new RunsReplay(rules, record).replay(now);
  }

  private Optional<Runs> replay(Instant now) {
    while (!said.isEmpty()) {
      Event next = said.element();
      int left = said.size();
      for (Event heard : heardBefore(next)) {
        if (said.size() == left) {
          boolean taken = hear(heard, next.time());
          // A refund that was only presumed to be known may have come later.
          if (taken || !beginsRefund(heard)) {
            unheard.remove(heard);
          }
        }
      }
      if (said.size() == left) {
        recall(said.remove());
      }
    }
    Set<String> heldUp = new HashSet<>();
    for (Event event : unheard) {
      if (!heldUp.contains(topicOf(event)) && !hear(event, now)) {
        heldUp.add(topicOf(event));
      }
    }
    return Optional.ofNullable(runs).map(derived -> rules.withoutOldWatches(derived, now));
  }

  /**
   * Whatever must have been heard without a word, and then the cause and all before it on its
   * topic.
   */
  private List<Event> heardBefore(Event own) {
    int cause = unheard.size() - 1;
    while (cause >= 0 && !unheard.get(cause).id().equals(own.causeId())) {
      cause--;
    }
    List<Event> uncredited = new ArrayList<>();
    List<Event> uptoCause = new ArrayList<>();
    for (int at = 0; at < unheard.size(); at++) {
      Event event = unheard.get(at);
      if (at <= cause && topicOf(event).equals(topicOf(unheard.get(cause)))) {
        uptoCause.add(event);
      } else if (beginsRefund(event) ? wasOpenAt(event, own) : overtook(event, own)) {
        uncredited.add(event);
      }
    }
    uncredited.addAll(uptoCause);
    return uncredited;
  }

  /** A part of a payment that stands is closed unpaid only if the whole has been given up. */
  private boolean overtook(Event event, Event own) {
    return event.signal() == Signal.GAVE_UP
        && own.is(NothingToRefund.class)
        && own.part() != null
        && !Part.PROVIDER.equals(own.part())
        && runs != null
        && runs.checkout().phase() == Phase.DONE;
  }

  private boolean beginsRefund(Event event) {
    return rules.takesTurns()
        && event.part() != null
        && !event.is(RetryRequested.class)
        && !event.is(SettleRequested.class);
  }

  /**
   * A step says nothing when it takes up a refund. It had done so by the time of its own event if
   * the request is the older, unless the refund of the whole order has overtaken it.
   */
  private boolean wasOpenAt(Event request, Event own) {
    String series = request.context().seriesOf(rules.step());
    Optional<Event> answer =
        said.stream().filter(event -> event.series().equals(series)).findFirst();
    if (runs == null || answer.filter(event -> event.is(NothingToRefund.class)).isPresent()) {
      return false;
    }
    Optional<Event> whole =
        said.stream()
            .filter(event -> event.part() == null && event.cause() != null)
            .filter(event -> !Standing.DISPUTED.equals(event.trouble()))
            .findFirst();
    // One without an answer is under way if the whole refund has left room for it.
    if (answer.isEmpty() && whole.filter(event -> !leavesRoomFor(request, event)).isPresent()) {
      return false;
    }
    return (own.part() == null && own.cause() != null)
        || record.indexOf(request) < record.indexOf(own);
  }

  private boolean leavesRoomFor(Event request, Event whole) {
    Runs known = requireNonNull(runs);
    Account account = known.parts().account();
    long left =
        account == null
            ? known.checkout().context().amount()
            : new RemainingMoney(account, known.all()).leftFor(Run.CHECKOUT);
    return whole.context().amount() <= Math.max(0, left - request.context().amount());
  }

  private static String topicOf(Event event) {
    return Topics.of(event.step()).name();
  }

  /** False if the rules would say something that is not on record. */
  private boolean hear(Event event, Instant now) {
    return rules.hear(runs, event, now).map(this::takeIfOnRecord).orElse(true);
  }

  private boolean takeIfOnRecord(RunsDecision decision) {
    Iterator<Event> onRecord = said.iterator();
    for (Event event : decision.events()) {
      if (!onRecord.hasNext() || !sayTheSame(event, onRecord.next())) {
        return false;
      }
    }
    decision.events().forEach(event -> said.remove());
    runs = decision.runs();
    return true;
  }

  private static boolean sayTheSame(Event one, Event other) {
    return one.id().equals(other.id())
        && one.type().equals(other.type())
        && one.standing() == other.standing()
        && Objects.equals(one.trouble(), other.trouble())
        && Objects.equals(one.cause(), other.cause())
        && one.context().equals(other.context())
        && Objects.equals(one.body(), other.body());
  }

  private void recall(Event own) {
    Runs recalled = rules.recall(runs, own);
    runs = recalled;
    RunsDecision following = rules.reconciled(recalled, own.time());
    if (following.events().isEmpty()) {
      runs = following.runs();
    }
  }
}
