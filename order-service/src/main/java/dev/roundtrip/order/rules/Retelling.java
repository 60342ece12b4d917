package dev.roundtrip.order.rules;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.avro.DetailsErased;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.avro.SettleRequested;
import dev.roundtrip.order.rules.OrderStory.Early;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Route;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import org.apache.avro.specific.SpecificRecordBase;
import org.jspecify.annotations.Nullable;

/**
 * Tells an order's story again from the record, in which the events of different topics may come in
 * any order.
 *
 * <p>A decision must follow exactly the events that the order service had heard when it made it.
 * Those are its causes, unless its {@link DecisionMemo} lists others. So a step's event stays
 * untold until a decision needs it, or until the record ends.
 */
public final class Retelling {
  private final List<Early> untold;
  private final IntFunction<Optional<DecisionMemo>> memos;
  private final BiConsumer<OrderStory, OrderStory> listener;
  private OrderStory story;

  /**
   * Goes on from a story.
   *
   * @param memos the order's, by the sequence of a decision's first event
   * @param listener hears of each change to the story, with what it was before
   */
  public Retelling(
      OrderStory story,
      List<Early> untold,
      IntFunction<Optional<DecisionMemo>> memos,
      BiConsumer<OrderStory, OrderStory> listener) {
    this.story = story;
    this.untold = new ArrayList<>(untold);
    this.memos = memos;
    this.listener = listener;
  }

  /** The story that an {@code OrderPlaced} begins. */
  public static OrderStory begin(Event placed, String fingerprint) {
    List<Line> lines = Line.fromAvro(((OrderPlaced) requireNonNull(placed.body())).getLines());
    return OrderStory.blank(placed.orderId(), lines, placed.route(), placed.context(), fingerprint)
        .evolve(untold(placed));
  }

  /** All that a story needs of any later event. */
  public static Early untold(Event event) {
    return isOwn(event.step())
        ? new Early(entryOf(event), event.cause(), event.context(), null)
        : new Early(TimelineEntry.heard(event), event.cause(), event.context(), Fact.of(event));
  }

  /** What an event of the order service's own says of its entry. */
  static TimelineEntry entryOf(Event own) {
    String by =
        own.body() instanceof SpecificRecordBase body && body.hasField("by")
            ? body.get("by").toString()
            : null;
    // Nobody asks for the dispatch that ends a cancellation which came too late.
    boolean unasked = own.is(Dispatched.class) && Route.SHIPPING.equals(by);
    return TimelineEntry.of(own, unasked ? null : by, noteOf(own));
  }

  private static @Nullable String noteOf(Event own) {
    if (own.body() instanceof SettleRequested settled) {
      return settled.getNote().isEmpty()
          ? settled.getReference()
          : settled.getReference() + TimelineEntry.BEFORE_NOTE + settled.getNote();
    }
    return own.body() instanceof PaymentRecorded recorded ? recorded.getReference() : null;
  }

  public OrderStory story() {
    return story;
  }

  public List<Early> untold() {
    return untold;
  }

  /** Tells each decision of which all is there. */
  public void catchUp() {
    boolean told;
    do {
      told = find(Route.ORDER, story.nextSequence()).filter(next -> tell(next, false)).isPresent();
    } while (told);
  }

  /**
   * At the end of the record, tells the decisions whose causes are not in it, since their sequences
   * must not be used again. Says whether there were any.
   */
  public boolean forceDecisions() {
    catchUp();
    boolean any = false;
    for (Early own : List.copyOf(untold)) {
      if (isOwn(own.entry().step()) && isNew(own)) {
        any = true;
        tell(own, true);
        catchUp();
      }
    }
    return any;
  }

  /**
   * At the end of the record, tells the steps' last events. One to which the order service has yet
   * to react stays untold, with what follows it, and is left for the service to read.
   *
   * @param unannounced whether a webhook is owed for going from one story to the other
   */
  public void finish(BiPredicate<OrderStory, OrderStory> unannounced) {
    untold.removeIf(each -> !isNew(each));
    boolean told;
    do {
      told = tellQuietly(unannounced);
    } while (told);
  }

  /** Tells the first event that leads to nothing, and that is next of its step's. */
  private boolean tellQuietly(BiPredicate<OrderStory, OrderStory> unannounced) {
    Set<String> passedOver = new HashSet<>();
    for (Early next : untold) {
      if (passedOver.add(next.entry().writer()) && story.follows(next.entry())) {
        OrderStory after = story.tell(next);
        if (OrderRules.react(after, after.updatedAt()).events().isEmpty()
            && !unannounced.test(story, after)) {
          become(after);
          return untold.removeIf(next::equals);
        }
      }
    }
    return false;
  }

  /** Tells the decision that begins with this event, unless it has to wait for more. */
  private boolean tell(Early first, boolean evenSo) {
    // A restore may have brought back the memo of a decision that it lost.
    DecisionMemo memo =
        memos
            .apply(first.entry().sequence())
            .filter(found -> found.entries().get(0).time().equals(first.entry().time()))
            .filter(found -> found.entries().get(0).type().equals(first.entry().type()))
            .orElse(null);
    List<Early> heard = new ArrayList<>();
    List<Early> own = new ArrayList<>();
    boolean whole;
    if (memo == null) {
      whole = addCauses(first.entry(), heard);
      own.add(first);
    } else {
      whole = addListed(memo, heard, own);
    }
    if (!whole && !evenSo) {
      return false;
    }
    heard.forEach(each -> become(story.tell(each)));
    OrderStory decided = story;
    for (Early each : own) {
      decided =
          (each.entry().is(DetailsErased.class) ? decided.withoutNotes() : decided).tell(each);
    }
    become(memo == null ? decided : withParts(decided, memo));
    untold.removeIf(each -> !isNew(each));
    return true;
  }

  /** Adds the untold events that led to one, causes first. Says whether all are there. */
  private boolean addCauses(TimelineEntry entry, List<Early> causes) {
    boolean whole = addWithCauses(entry.step(), entry.sequence() - 1, causes);
    return addWithCauses(entry.causeStep(), entry.causeSequence(), causes) && whole;
  }

  private boolean addWithCauses(String series, int sequence, List<Early> causes) {
    if (sequence == 0
        || story.has(series, sequence)
        || causes.stream().anyMatch(each -> each.entry().named(series, sequence))) {
      return true;
    }
    Optional<Early> found = find(series, sequence);
    if (found.isEmpty()) {
      return false;
    }
    boolean whole = addCauses(found.get().entry(), causes);
    causes.add(found.get());
    return whole;
  }

  private boolean addListed(DecisionMemo memo, List<Early> heard, List<Early> own) {
    for (String name : memo.heard()) {
      untold.stream()
          .filter(each -> DecisionMemo.nameOf(each.entry()).equals(name))
          .findFirst()
          .ifPresent(heard::add);
    }
    for (TimelineEntry entry : memo.entries()) {
      find(Route.ORDER, entry.sequence())
          .ifPresent(found -> own.add(new Early(entry, found.cause(), found.context(), null)));
    }
    return heard.size() == memo.heard().size() && own.size() == memo.entries().size();
  }

  private static OrderStory withParts(OrderStory story, DecisionMemo memo) {
    if (memo.parcels().isEmpty() && memo.changes().isEmpty()) {
      return story;
    }
    Parts parts = Parts.of(story);
    for (Parcel parcel : memo.parcels()) {
      parts = parts.with(parcel);
    }
    for (Change change : memo.changes()) {
      parts = parts.with(change);
    }
    return story.with(parts);
  }

  private void become(OrderStory next) {
    listener.accept(story, next);
    story = next;
  }

  private Optional<Early> find(String series, int sequence) {
    for (Early each : untold) {
      if (each.entry().named(series, sequence)) {
        return Optional.of(each);
      }
    }
    return Optional.empty();
  }

  private boolean isNew(Early event) {
    return !story.has(event.entry().step(), event.entry().sequence());
  }

  private static boolean isOwn(String step) {
    return step.equals(Route.ORDER);
  }
}
