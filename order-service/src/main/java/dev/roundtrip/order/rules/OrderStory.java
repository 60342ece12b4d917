package dev.roundtrip.order.rules;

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
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Since;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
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
 * @param timeline the checkout's events, causes before effects
 * @param parts absent until something happens beyond the checkout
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
    List<Early> early,
    @Since(Part.FORMAT) @Nullable Parts parts) {

  /** An event that came before its cause. */
  public record Early(
      TimelineEntry entry,
      @Nullable Failure cause,
      Context context,
      @Since(Part.FORMAT) @Nullable Fact fact) {
    Fact factOrNone() {
      return fact == null ? Fact.NONE : fact;
    }
  }

  /** Where one step stands with the checkout or with a part, by its latest event. */
  public record StepState(
      String step,
      Standing standing,
      @Nullable String trouble,
      Instant since,
      @Nullable Part part) {
    StepState(String step, Standing standing, @Nullable String trouble, Instant since) {
      this(step, standing, trouble, since, null);
    }

    /** An undo counts from when it was first owed, however often it is tried again. */
    static Instant since(Standing before, Instant began, Standing next, Instant now) {
      return next == before || (next.outstanding() && before.outstanding()) ? began : now;
    }

    public @Nullable String partId() {
      return part == null ? null : part.id();
    }

    /** Whether it is about the part with that id. Any is, if there is no id. */
    boolean isIn(@Nullable String id) {
      return id == null || id.equals(partId());
    }

    private boolean held() {
      return standing == Standing.STUCK || Standing.DISPUTED.equals(trouble);
    }
  }

  /** Before its first event. */
  static OrderStory blank(
      String orderId, List<Line> lines, Route route, Context context, String fingerprint) {
    return new OrderStory(
        orderId,
        lines,
        route,
        context,
        fingerprint,
        Status.PENDING,
        null,
        List.of(),
        List.of(),
        null);
  }

  /** Takes in a step's event. An order without parts needs no body, and keeps none. */
  OrderStory hear(Event event) {
    boolean plain =
        parts == null
            && event.part() == null
            && early.stream().noneMatch(PartEvents::beyondCheckout);
    return evolve(
        new Early(
            TimelineEntry.heard(event),
            event.cause(),
            event.context(),
            plain ? null : Fact.of(event)));
  }

  /** Adds an event, and then any that were waiting for it. A repeat changes nothing. */
  OrderStory evolve(Early news) {
    TimelineEntry entry = news.entry();
    if (has(entry.step(), entry.sequence())
        || early.stream().anyMatch(other -> other.entry().equals(entry))) {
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

  boolean follows(TimelineEntry entry) {
    return (entry.causeSequence() == 0 || has(entry.causeStep(), entry.causeSequence()))
        && (entry.sequence() == 1 || has(entry.step(), entry.sequence() - 1));
  }

  OrderStory tell(Early news) {
    if (PartEvents.beyondCheckout(news)) {
      return with(PartEvents.after(this, news));
    }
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
    boolean standsAgain = standsAgainAt(entry);
    Failure why =
        standsAgain || entry.is(Dispatched.class)
            ? null
            : ends || (cause == null && entry.signal() == Signal.GAVE_UP) ? news.cause() : cause;
    OrderStory told =
        new OrderStory(
            orderId,
            lines,
            route,
            known,
            fingerprint,
            standsAgain ? Status.COMPLETED : statusAfter(entry),
            why,
            plus(timeline, entry),
            early,
            parts);
    return parts == null
        ? told
        : told.with(PartEvents.afterCheckout(parts, told, entry, news.fact()));
  }

  /** A parcel had gone, so the cancellation is off. The order's other goods may yet leave. */
  private boolean standsAgainAt(TimelineEntry entry) {
    return divided()
        && entry.is(CancelRefused.class)
        && route.steps().stream().noneMatch(step -> signalled(step, Signal.GAVE_UP));
  }

  /** Whether anybody has asked for a parcel, a void or a change. */
  boolean divided() {
    return parts != null && parts.divided();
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

  /** The steps that have spoken in the checkout, in the route's order. */
  public List<StepState> steps() {
    return CheckoutSteps.of(this);
  }

  /**
   * The steps that are in doubt or being undone, or that will be as soon as they hear: in the
   * checkout, and then in each part.
   */
  public List<StepState> outstanding() {
    List<StepState> checkout = CheckoutSteps.outstanding(this);
    return parts == null
        ? checkout
        : Stream.concat(
                checkout.stream(),
                partWork().stream().filter(step -> step.standing() != Standing.WORKING))
            .toList();
  }

  List<StepState> partWork() {
    return parts == null ? List.of() : PartWork.underWay(parts);
  }

  /** All that waits for a person. */
  public List<StepState> stuck() {
    return outstanding().stream().filter(step -> step.standing() == Standing.STUCK).toList();
  }

  public List<String> stuckSteps() {
    return stuck().stream().map(StepState::step).distinct().toList();
  }

  /** Whether Roundtrip or a person still has something to do. */
  public boolean open() {
    return !status.ended() || !CheckoutSteps.outstanding(this).isEmpty() || !partWork().isEmpty();
  }

  /** Whether nothing more happens until a person or a provider acts. */
  public boolean atRest() {
    List<StepState> checkout = CheckoutSteps.outstanding(this);
    return !recordUnheard()
        && (checkout.stream().anyMatch(step -> step.standing() == Standing.STUCK)
            || (status.ended()
                && checkout.stream().allMatch(StepState::held)
                && partWork().stream().allMatch(StepState::held)));
  }

  /** The step that holds the order up, until it has ended. */
  public Optional<String> waitingOn() {
    return CheckoutSteps.waitingOn(this);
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

  /** Whether it has ended or waits for its buyer, and so is not under way. */
  public boolean resting() {
    return status.ended() || awaitsBuyer();
  }

  /** Whether a return has been announced, and its goods have not come. */
  public boolean awaitsReturn() {
    return parts != null
        && parts.changes().stream().anyMatch(change -> change.stage() == Change.Stage.ANNOUNCED);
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
    return status.sold() && last(CancelRefused.class).isPresent();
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
    return lastOfAll(entry -> entry.keepsNote() || entry.is(DetailsErased.class))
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
        early,
        parts == null
            ? null
            : parts.withHistory(
                parts.history().stream()
                    .map(
                        each ->
                            new StoryEvent(
                                each.entry().withoutNote(),
                                each.part(),
                                each.after(),
                                each.amount()))
                    .toList()));
  }

  public Instant updatedAt() {
    return latest().orElseThrow().time();
  }

  /** Those of the checkout and of every part, in the order in which they were told. */
  public List<StoryEvent> events() {
    List<StoryEvent> all = new ArrayList<>(parts == null ? List.of() : parts.history());
    for (int at = 0; at < timeline.size(); at++) {
      all.add(new StoryEvent(timeline.get(at), null, at, null));
    }
    // The sort is stable, so a part's events stay before the checkout's next.
    all.sort(Comparator.comparingInt(StoryEvent::after));
    return all;
  }

  Optional<TimelineEntry> latest() {
    return lastOfAll(entry -> true);
  }

  /** Like {@link #last}, but with the events of the parts. */
  Optional<TimelineEntry> lastOfAll(Predicate<TimelineEntry> wanted) {
    Optional<TimelineEntry> ofCheckout = last(wanted);
    if (parts != null) {
      int place = ofCheckout.map(timeline::indexOf).orElse(-1);
      List<StoryEvent> history = parts.history();
      for (int at = history.size() - 1; at >= 0 && history.get(at).after() > place; at--) {
        if (wanted.test(history.get(at).entry())) {
          return Optional.of(history.get(at).entry());
        }
      }
    }
    return ofCheckout;
  }

  /** Of the order service's next event. */
  int nextSequence() {
    return lastOfAll(entry -> entry.step().equals(Route.ORDER))
            .map(TimelineEntry::sequence)
            .orElse(0)
        + 1;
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

  boolean signalled(String step, Signal signal) {
    return last(entry -> entry.signal() == signal && entry.step().equals(step)).isPresent();
  }

  boolean has(String step, int sequence) {
    return (parts != null && parts.lastSequence(step) >= sequence)
        || last(entry -> entry.named(step, sequence)).isPresent();
  }

  public OrderStory withFingerprint(String other) {
    return new OrderStory(
        orderId, lines, route, context, other, status, cause, timeline, early, parts);
  }

  OrderStory with(Parts next) {
    return new OrderStory(
        orderId, lines, route, context, fingerprint, status, cause, timeline, early, next);
  }

  private OrderStory withEarly(List<Early> waiting) {
    return new OrderStory(
        orderId, lines, route, context, fingerprint, status, cause, timeline, waiting, parts);
  }

  static <T> List<T> plus(List<T> list, T item) {
    List<T> longer = new ArrayList<>(list.size() + 1);
    longer.addAll(list);
    longer.add(item);
    return Collections.unmodifiableList(longer);
  }
}
