package dev.roundtrip.order.kafka;

import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.runtime.kafka.Keys;
import dev.roundtrip.runtime.kafka.OrderTimers;
import dev.roundtrip.runtime.kafka.PartitionState;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One partition's orders, stored so that no list has to read more than its page. */
public final class OrderBook {
  static final StoredType<OrderStory> ORDER_TABLE = StoredType.of("order", OrderStory.class);
  private static final StoredType<Boolean> ENDED_TABLE = StoredType.of("ended", Boolean.class);

  private static final StoredType<Boolean> AWAITING_TABLE =
      StoredType.of("awaiting", Boolean.class);
  private static final StoredType<Boolean> RETURNING_TABLE =
      StoredType.of("returning", Boolean.class);
  private static final StoredType<UnpaidTotals> UNPAID_TABLE =
      StoredType.of("unpaid", UnpaidTotals.class);
  private static final String ALL = "all";

  /** Sorts the newest first, and keeps thirteen digits until the year 2255. */
  private static final long END_OF_TIME = 9_999_999_999_999L;

  private static final Instant LAST_TIME = Instant.parse("2255-01-01T00:00:00Z");

  /** Enough for all that may be pending by default. */
  private static final int STORIES_IN_MEMORY_BYTES = 6 * 1024 * 1024;

  private static final int LINES_AS_ONE_ORDER = 50;

  private final PartitionState partition;
  private final StateTable<OrderStory> stories;
  private final StateTable<Boolean> ended;
  private final StateTable<Boolean> awaiting;
  private final StateTable<Boolean> returning;
  private final StateTable<UnpaidTotals> unpaid;
  private final OrderIndex index;
  private final OrderTimers open;
  private final StatusCounts statusCounts;
  private final AtomicLong pendingLoad = new AtomicLong();

  OrderBook(PartitionState partition) {
    this.partition = partition;
    this.stories = partition.table(ORDER_TABLE).keeping(STORIES_IN_MEMORY_BYTES);
    this.ended = partition.table(ENDED_TABLE);
    this.awaiting = partition.table(AWAITING_TABLE);
    this.returning = partition.table(RETURNING_TABLE);
    this.unpaid = partition.table(UNPAID_TABLE);
    this.index = new OrderIndex(partition);
    this.open = new OrderTimers(partition);
    this.statusCounts = new StatusCounts(partition);
    pendingLoad.set(open().mapToLong(OrderBook::loadOf).sum());
  }

  public Optional<OrderStory> find(String orderId) {
    return stories.get(orderId);
  }

  public StatusCounts statusCounts() {
    return statusCounts;
  }

  public UnpaidTotals unpaid() {
    return unpaid.get(ALL).orElse(UnpaidTotals.NONE);
  }

  /** From any thread: the pending orders. A long one counts as several, as it takes more memory. */
  long pendingLoad() {
    return pendingLoad.get();
  }

  private static long loadOf(@Nullable OrderStory story) {
    return story == null || story.status() != Status.PENDING || story.awaitsBuyer()
        ? 0
        : weightOf(story);
  }

  static long weightOf(OrderStory story) {
    return 1L + story.lines().size() / LINES_AS_ONE_ORDER;
  }

  /**
   * The orders that have not ended, or on which something is outstanding, except those that wait
   * for a buyer.
   */
  public Stream<OrderStory> open() {
    return open.orderIds().stream().map(this::get);
  }

  /** Where an order stands in a list of the newest first. */
  static String placeOf(OrderStory story) {
    return (END_OF_TIME - story.context().placedAt().toEpochMilli()) + "/" + story.orderId();
  }

  /** Sorts after the places of all orders of that millisecond, and before any older one's. */
  static String placeAfterAllAt(Instant time) {
    Instant within = Collections.min(List.of(LAST_TIME, time));
    return (END_OF_TIME - (time.isBefore(Instant.EPOCH) ? 0 : within.toEpochMilli())) + "0";
  }

  /** The newest resting orders with one of the statuses, from just after a place. */
  Stretch resting(Set<Status> statuses, String after, int limit) {
    Stream<String> done =
        statuses.stream()
            .filter(Status::ended)
            .flatMap(status -> placesIn(ended, status + "/", after, limit));
    Stream<String> waiting =
        statuses.contains(Status.PENDING) ? placesIn(awaiting, "", after, limit) : Stream.empty();
    return Stretch.scanned(
        Stream.concat(waiting, done).sorted(Keys.ORDER).limit(limit).toList(), limit);
  }

  /** Likewise, those that wait for the goods of a return. */
  Stretch returning(String after, int limit) {
    return Stretch.scanned(placesIn(returning, "", after, limit).toList(), limit);
  }

  private static Stream<String> placesIn(
      StateTable<Boolean> table, String start, String after, int limit) {
    return table.scan(start, start + after, limit).stream()
        .map(entry -> entry.getKey().substring(start.length()));
  }

  OrderIndex index() {
    return index;
  }

  OrderStory at(String place) {
    return get(place.substring(place.indexOf('/') + 1));
  }

  public Stream<OrderStory> startingWith(String prefix, String after, int limit) {
    return stories.scan(prefix, after, limit).stream().map(Map.Entry::getValue);
  }

  OrderStory get(String orderId) {
    return find(orderId)
        .orElseThrow(() -> new IllegalStateException(orderId + " is listed but not stored"));
  }

  void save(@Nullable OrderStory before, OrderStory story) {
    save(before, story, partition.now());
  }

  /** {@code now} is when the story changed. */
  void save(@Nullable OrderStory before, OrderStory story, Instant now) {
    if (story.open() && !story.awaitsBuyer()) {
      stories.put(story.orderId(), story);
      open.keep(story.orderId(), Optional.empty());
    } else {
      stories.putAway(story.orderId(), story);
      open.drop(story.orderId());
    }
    if (story.resting() || (before != null && before.resting())) {
      index.update(story);
    }
    if (story.context().terms() != null) {
      saveUnpaid(before, story);
    }
    boolean wasReturning = before != null && before.awaitsReturn();
    if (story.awaitsReturn() && !wasReturning) {
      returning.putAway(placeOf(story), true);
    } else if (wasReturning && !story.awaitsReturn()) {
      returning.delete(placeOf(story));
    }
    pendingLoad.addAndGet(loadOf(story) - loadOf(before));
    Status old = before == null ? null : before.status();
    if (old == story.status()) {
      return;
    }
    if (old != null && old.ended()) {
      ended.delete(old + "/" + placeOf(story));
    }
    if (story.status().ended()) {
      ended.putAway(story.status() + "/" + placeOf(story), true);
    }
    statusCounts.moved(old, story, now);
  }

  private void saveUnpaid(@Nullable OrderStory before, OrderStory story) {
    UnpaidTotals was = unpaid();
    UnpaidTotals totals = (before == null ? was : was.plus(-1, before)).plus(1, story);
    if (!totals.equals(was)) {
      unpaid.put(ALL, totals);
    }
    if (totals.awaitingBuyer() > was.awaitingBuyer()) {
      awaiting.putAway(placeOf(story), true);
    } else if (totals.awaitingBuyer() < was.awaitingBuyer()) {
      awaiting.delete(placeOf(story));
    }
  }
}
