package dev.roundtrip.order.kafka;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.orders.Erasure;
import dev.roundtrip.avro.DetailsErased;
import dev.roundtrip.order.rules.DetailsRules;
import dev.roundtrip.order.rules.OrderDecision;
import dev.roundtrip.order.rules.OrderQuery;
import dev.roundtrip.order.rules.OrderRules;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Refusal;
import dev.roundtrip.order.rules.Usual;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.Worker;
import dev.roundtrip.runtime.step.DispatchClearance;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes the orders and commands of one partition, and follows what the steps make of them. */
public final class OrderWorker implements Worker {
  private static final Logger LOG = LoggerFactory.getLogger(OrderWorker.class);

  /** The first format that knows revisions of the details, and leaves nothing after an erasure. */
  static final int REVISED_DETAILS = 2;

  private static final List<Topic<Event>> HEARD =
      List.of(
          Topics.envelopesOf(Topics.INVENTORY),
          Topics.PAYMENTS,
          Topics.SHIPMENTS,
          Topics.envelopesOf(Topics.STEPS));

  /** An accepted order. {@code repeat} if it had been accepted before. */
  public record Placed(OrderStory story, boolean repeat) {}

  private final PartitionContext partition;
  private final Route route;
  private final Capacity capacity;
  private final OrderBook book;
  private final Fingerprints fingerprints;
  private final OrderMemos memos;
  private final CustomerLinks links;
  private final ErasureSweep sweep;
  private final IndexSweep indexSweep;
  private final Waiters waiters;
  private final DispatchClearance clearance;
  private final List<OrderChangeListener> listeners;

  private OrderWorker(
      PartitionContext partition,
      Route route,
      Capacity capacity,
      List<OrderChangeListener> listeners) {
    this.listeners = listeners;
    this.partition = partition;
    this.route = route;
    this.capacity = capacity;
    this.book = new OrderBook(partition);
    this.fingerprints = Fingerprints.of(partition);
    this.memos = new OrderMemos(partition);
    this.links = new CustomerLinks(partition, fingerprints);
    this.sweep = new ErasureSweep(partition, book, links, memos);
    this.indexSweep = new IndexSweep(partition, book);
    this.waiters = new Waiters(partition);
    this.clearance = new DispatchClearance(partition);
    capacity.count(book);
  }

  /** What the order service reads and writes. {@code maxPending} is for this instance. */
  public static Stage<OrderWorker> stage(
      Kafka kafka, Route route, int maxPending, OrderChangeListener... listeners) {
    Capacity capacity = new Capacity(maxPending);
    Stage<OrderWorker> stage =
        new Stage<>(
                kafka,
                "orders",
                partition -> new OrderWorker(partition, route, capacity, List.of(listeners)))
            .keepsState()
            .writes(Topics.ORDERS)
            .writes(Topics.ORDER_DETAILS)
            .writes(Topics.PROMPTS)
            .derivedBy(OrderDeriver.derivation(HEARD, kafka.settings()));
    HEARD.forEach(topic -> stage.reads(topic, OrderWorker::hear));
    return stage;
  }

  public OrderBook book() {
    return book;
  }

  public DispatchClearance clearance() {
    return clearance;
  }

  PartitionContext partition() {
    return partition;
  }

  public Placed place(Order order, Usual usual, String by) {
    Optional<OrderStory> known = book.find(order.orderId());
    if (known.isPresent()) {
      if (!fingerprints.matches(known.get(), order) || !OrderRules.sameTerms(known.get(), order)) {
        throw new Problem(
            409,
            "This orderId belongs to an order with other content. Nothing was changed.",
            "orderId");
      }
      return new Placed(known.get(), true);
    }
    if (capacity.reached()) {
      throw new Problem(
          429, "Too many orders are pending. This one was not placed; send it again.");
    }
    if (order.customer() != null) {
      links.add(links.between(order.customer(), order.orderId()));
    }
    return new Placed(
        apply(
            null,
            OrderRules.place(order, usual, route, fingerprints.of(order), by, partition.now())),
        false);
  }

  public OrderStory find(String orderId) {
    return book.find(orderId).orElseThrow(() -> new Problem(404, "There is no such order.", "id"));
  }

  /**
   * Gives {@code page} the query's orders after a place, for as long as it says that it has room.
   *
   * @return the place that the search had reached, if a bound cut it short
   */
  public Optional<String> search(OrderQuery query, String after, Predicate<OrderStory> page) {
    return new OrderSearch(book, links, indexSweep.reached(), query, page).fillFrom(after);
  }

  /** Carries out one of the rules' commands. */
  public OrderStory command(String orderId, BiFunction<OrderStory, Instant, OrderDecision> rule) {
    OrderStory story = find(orderId);
    OrderDecision decision = rule.apply(story, partition.now());
    Refusal refusal = decision.refusal();
    if (refusal != null) {
      throw switch (refusal.kind()) {
        case INVALID -> Problem.invalid(requireNonNull(refusal.field()), refusal.why());
        case UNKNOWN -> new Problem(404, refusal.why(), refusal.field());
        case FORBIDDEN -> new Problem(403, refusal.why(), refusal.field());
        case CONFLICT -> new Problem(409, refusal.why());
      };
    }
    return apply(story, decision);
  }

  /** Refuses a command that revises the details, unless what {@link DetailsAccess} read will do. */
  public void requireRevisable(String orderId, Optional<Details> details) {
    if (details.isEmpty()) {
      if (!find(orderId).erased()) {
        throw DetailsAccess.unreadable();
      }
      // Format 1 takes an order that was once erased to have nothing more to erase.
      partition.upgrade().require(REVISED_DETAILS, "A note on an erased order");
    }
  }

  /** {@code details} is what {@link DetailsAccess} has read, and says whose order it is. */
  public OrderStory erase(String orderId, Optional<Details> details, String by) {
    boolean linkUnknown = details.isEmpty() && !find(orderId).everErased();
    OrderStory erased = command(orderId, (story, now) -> DetailsRules.erase(story, by, now));
    details
        .map(read -> read.order().customer())
        .ifPresent(customer -> links.remove(links.between(customer, orderId)));
    if (linkUnknown) {
      sweep.startAgain();
    }
    return erased;
  }

  public Erasure eraseCustomer(String customer, String by) {
    Erasure erasure = new Erasure(new ArrayList<>(), new ArrayList<>());
    for (CustomerLinks.Link link : links.of(customer)) {
      OrderStory story = book.get(link.orderId());
      boolean erased = apply(story, DetailsRules.erase(story, by, partition.now())).erased();
      if (erased) {
        links.remove(link);
      }
      // The sweep may not have reached an order that was erased before. It is nobody's any more.
      if (!story.erased()) {
        (erased ? erasure.erased() : erasure.kept()).add(story.orderId());
      }
    }
    return erasure;
  }

  public CompletableFuture<OrderStory> await(
      OrderStory story, Predicate<OrderStory> until, Duration patience) {
    return waiters.await(story, until, patience);
  }

  private void hear(Event event) {
    book.find(event.orderId())
        .ifPresentOrElse(
            story -> apply(story, OrderRules.hear(story, event, partition.now())),
            () -> LOG.warn("{} is about an order that was never placed", event.id()));
  }

  private OrderStory apply(@Nullable OrderStory before, OrderDecision decision) {
    book.save(before, decision.story());
    if (decision.details() != null) {
      // This record's time is its event's, which is how a reader finds it.
      partition.publish(Topics.ORDER_DETAILS, decision.story().orderId(), decision.details());
    }
    for (Event event : decision.events()) {
      partition.publish(event);
      if (event.is(DetailsErased.class)) {
        partition.publish(Topics.ORDER_DETAILS, event.orderId(), null);
      }
    }
    memos.decided(before, decision);
    for (OrderChangeListener listener : listeners) {
      listener.changed(partition, before, decision.story());
    }
    waiters.changed(decision.story());
    return decision.story();
  }

  @Override
  public void tick(Instant now) {
    fingerprints.leaveMemo();
    sweep.tick(now);
    indexSweep.tick(now);
    waiters.tick(now, book::get);
    clearance.tick(now);
  }

  @Override
  public void close() {
    capacity.forget(book);
    waiters.close();
    clearance.close();
  }
}
