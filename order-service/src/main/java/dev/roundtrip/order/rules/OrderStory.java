package dev.roundtrip.order.rules;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.avro.Authorised;
import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.CaptureRequested;
import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.DetailsErased;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.OrderCancelled;
import dev.roundtrip.avro.OrderCompleted;
import dev.roundtrip.avro.OrderFailed;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.avro.RetryRequested;
import dev.roundtrip.avro.SettleRequested;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * All that the order service knows of one order. Topics overtake each other, so an event is told
 * only after its cause; until then it waits among the early ones. The story therefore never has a
 * gap: no order shows as failed without the doubt that its payment is in.
 *
 * @param fingerprint a keyed hash of the order as placed, to know a repeat after its details are
 *     erased
 * @param cause why it began to unwind, once it has
 * @param timeline causes before effects
 */
public record OrderStory(
    String orderId,
    List<Line> lines,
    Route route,
    Context context,
    String fingerprint,
    Status status,
    @Nullable Failure cause,
    List<TimelineEntry> timeline,
    List<Early> early) {

  /** An event that came before its cause. */
  public record Early(TimelineEntry entry, @Nullable Failure cause, Context context) {}

  /** Where one step stands, by its latest event. */
  public record StepState(
      String step, Standing standing, @Nullable String trouble, Instant since) {}

  /** Adds an event, and then any that were waiting for it. A repeat changes nothing. */
  OrderStory evolve(Early news) {
    TimelineEntry entry = news.entry();
    if (has(entry.step(), entry.sequence()) || early.contains(news)) {
      return this;
    }
    if (!follows(entry)) {
      return withEarly(plus(early, news));
    }
    OrderStory story = tell(news);
    for (Early waiting : early) {
      if (story.follows(waiting.entry())) {
        return story
            .withEarly(early.stream().filter(other -> !other.equals(waiting)).toList())
            .evolve(waiting);
      }
    }
    return story;
  }

  private boolean follows(TimelineEntry entry) {
    return (entry.causeSequence() == 0 || has(entry.causeStep(), entry.causeSequence()))
        && (entry.sequence() == 1 || has(entry.step(), entry.sequence() - 1));
  }

  private OrderStory tell(Early news) {
    TimelineEntry entry = news.entry();
    Instant expiry = news.context().holdExpiresAt();
    Context known =
        (context.holdExpiresAt() == null && expiry != null ? context.heldUntil(expiry) : context)
            .with(news.context().references());
    if (context.payBy() == null && news.context().payBy() != null) {
      known = known.under(news.context().terms());
    }
    // The cause that reached inventory is the one that ended the order.
    boolean ends = entry.signal() == Signal.GAVE_UP && entry.step().equals(Route.INVENTORY);
    Failure why =
        entry.is(Dispatched.class)
            ? null
            : ends || (cause == null && entry.signal() == Signal.GAVE_UP) ? news.cause() : cause;
    return new OrderStory(
        orderId,
        lines,
        route,
        known,
        fingerprint,
        statusAfter(entry),
        why,
        plus(timeline, entry),
        early);
  }

  private Status statusAfter(TimelineEntry entry) {
    if (entry.signal() == Signal.GAVE_UP) {
      return status == Status.PENDING || status == Status.COMPLETED ? Status.COMPENSATING : status;
    }
    if (!entry.step().equals(Route.ORDER)) {
      return status;
    }
    return entry.is(OrderCompleted.class)
        ? Status.COMPLETED
        : entry.is(OrderFailed.class)
            ? Status.FAILED
            : entry.is(OrderCancelled.class)
                ? Status.CANCELLED
                : entry.is(Dispatched.class) ? Status.DISPATCHED : status;
  }

  /** The steps that have spoken, in the route's order. */
  public List<StepState> steps() {
    List<StepState> steps = new ArrayList<>(route.steps().size());
    for (String step : route.steps()) {
      StepState state = null;
      for (TimelineEntry entry : timeline) {
        if (entry.step().equals(step)) {
          boolean same = state != null && state.standing() == entry.standing();
          state =
              new StepState(
                  step,
                  entry.standing(),
                  entry.trouble(),
                  same ? requireNonNull(state).since() : entry.time());
        } else if (state != null
            && state.standing() == Standing.STUCK
            && step.equals(entry.addressedTo())
            && (entry.is(RetryRequested.class) || entry.is(SettleRequested.class))) {
          // A person has acted, and the step has yet to answer.
          state = new StepState(step, Standing.UNDOING, null, entry.time());
        }
      }
      if (cause != null
          && step.equals(Route.PAYMENT)
          && (state == null || state.standing() == Standing.CLOSED)
          && recordUnheard()) {
        // The money is owed, and payment has yet to say so.
        state = new StepState(step, Standing.UNDOING, null, updatedAt());
      }
      if (state != null) {
        steps.add(state);
      }
    }
    return steps;
  }

  /** The steps that are in doubt or being undone, or that will be as soon as they hear. */
  public List<StepState> outstanding() {
    boolean unwound = status == Status.FAILED || status == Status.CANCELLED;
    if (cause == null) {
      return context.capturesAtDispatch()
          ? steps().stream()
              .filter(step -> Standing.CAPTURE_OVERDUE.equals(step.trouble()))
              .toList()
          : List.of();
    }
    return steps().stream()
        .filter(
            step ->
                switch (step.standing()) {
                  case IN_DOUBT, UNDOING, STUCK -> true;
                  case WORKING, AWAITING, DONE ->
                      unwound
                          || (status == Status.COMPENSATING
                              && !step.step().equals(Route.INVENTORY));
                  case CLOSED -> false;
                })
        .toList();
  }

  public List<String> stuckSteps() {
    return outstanding().stream()
        .filter(step -> step.standing() == Standing.STUCK)
        .map(StepState::step)
        .toList();
  }

  /** Whether Roundtrip or a person still has something to do. */
  public boolean open() {
    return !status.ended() || !outstanding().isEmpty();
  }

  /** The step that holds the order up, until it has ended. */
  public Optional<String> waitingOn() {
    if (status.ended()) {
      return Optional.empty();
    }
    if (status == Status.PENDING) {
      return Optional.of(
          route.steps().stream()
              .filter(step -> !signalled(step, Signal.DONE))
              .findFirst()
              .orElse(Route.INVENTORY));
    }
    // Unwinding runs last first: from the earliest step that has given up, or for a cancellation
    // from the end.
    int gaveUp =
        IntStream.range(0, route.steps().size())
            .filter(at -> signalled(route.steps().get(at), Signal.GAVE_UP))
            .findFirst()
            .orElse(route.steps().size());
    return Optional.of(route.steps().get(Math.max(0, gaveUp - 1)));
  }

  /** Whether its stock is held, and nothing can happen until its buyer pays. */
  public boolean awaitsBuyer() {
    return status == Status.PENDING
        && context.mode().waits()
        && last(entry -> entry.step().equals(Route.PAYMENT))
            .filter(entry -> entry.standing() == Standing.AWAITING)
            .isPresent()
        && last(PaymentRecorded.class).isEmpty();
  }

  /** Whether a payment has been recorded, and the payment step has yet to answer. */
  public boolean recordUnheard() {
    return context.mode().manual()
        && last(PaymentRecorded.class).isPresent()
        && last(TimelineEntry::reportsCharge).isEmpty();
  }

  /** Whether the money was only authorised, and has not been taken for the order since. */
  boolean uncaptured() {
    return context.capturesAtDispatch()
        && last(Authorised.class).isPresent()
        && last(Charged.class).isEmpty();
  }

  /** Whether a capture has been asked for, and payment has neither made it nor given up. */
  public boolean captureOpen() {
    return uncaptured()
        && last(CaptureRequested.class).isPresent()
        && !signalled(Route.PAYMENT, Signal.GAVE_UP);
  }

  /** Whether a cancellation came too late, because the parcel had left. */
  public boolean cancelRefused() {
    return status == Status.DISPATCHED && last(CancelRefused.class).isPresent();
  }

  /** Whether the order has no details now. A note that is made after an erasure is a new one. */
  public boolean erased() {
    return details().isEmpty();
  }

  /** Whether the details that the order was placed with are gone. */
  public boolean everErased() {
    return last(DetailsErased.class).isPresent();
  }

  /** The latest revision of the order's details, unless they are erased. */
  public Optional<Details.Revision> details() {
    return last(entry -> entry.keepsNote() || entry.is(DetailsErased.class))
        .map(
            entry ->
                entry.keepsNote()
                    ? Optional.of(new Details.Revision(entry.sequence(), entry.time()))
                    : Optional.<Details.Revision>empty())
        .orElseGet(() -> Optional.of(Details.Revision.asPlaced(context.placedAt())));
  }

  public OrderStory withoutNotes() {
    return new OrderStory(
        orderId,
        lines,
        route,
        context,
        fingerprint,
        status,
        cause,
        timeline.stream().map(TimelineEntry::withoutNote).toList(),
        early);
  }

  public Instant updatedAt() {
    return timeline.get(timeline.size() - 1).time();
  }

  Optional<TimelineEntry> last(Class<? extends SpecificRecord> kind) {
    return last(entry -> entry.is(kind));
  }

  Optional<TimelineEntry> last(Predicate<TimelineEntry> wanted) {
    for (int at = timeline.size() - 1; at >= 0; at--) {
      if (wanted.test(timeline.get(at))) {
        return Optional.of(timeline.get(at));
      }
    }
    return Optional.empty();
  }

  private boolean signalled(String step, Signal signal) {
    return last(entry -> entry.signal() == signal && entry.step().equals(step)).isPresent();
  }

  private boolean has(String step, int sequence) {
    return last(entry -> entry.named(step, sequence)).isPresent();
  }

  private OrderStory withEarly(List<Early> waiting) {
    return new OrderStory(
        orderId, lines, route, context, fingerprint, status, cause, timeline, waiting);
  }

  private static <T> List<T> plus(List<T> list, T item) {
    List<T> longer = new ArrayList<>(list.size() + 1);
    longer.addAll(list);
    longer.add(item);
    return Collections.unmodifiableList(longer);
  }
}
