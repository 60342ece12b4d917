package dev.roundtrip.order.kafka;

import dev.roundtrip.avro.DetailsErased;
import dev.roundtrip.order.rules.Decision;
import dev.roundtrip.order.rules.OrderRules;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.Worker;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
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

  /** An accepted order. {@code repeat} if it had been accepted before. */
  public record Placed(OrderStory story, boolean repeat) {}

  /** What became of one customer's orders: those still under way are kept. */
  public record Erasure(List<String> erased, List<String> kept) {}

  private final PartitionContext partition;
  private final Route route;
  private final Capacity capacity;
  private final OrderBook book;
  private final Fingerprints fingerprints;
  private final StateTable<Boolean> ordersOfCustomer;
  private final Waiters waiters;
  private final List<StoryListener> listeners;

  private OrderWorker(
      PartitionContext partition, Route route, Capacity capacity, List<StoryListener> listeners) {
    this.listeners = listeners;
    this.partition = partition;
    this.route = route;
    this.capacity = capacity;
    this.book = new OrderBook(partition);
    this.fingerprints = new Fingerprints(partition);
    this.ordersOfCustomer = partition.table("customer", Boolean.class);
    this.waiters = new Waiters(partition);
    capacity.count(book);
  }

  /** What the order service reads and writes. {@code maxPending} is for this instance. */
  public static Stage<OrderWorker> stage(
      Kafka kafka, Route route, int maxPending, StoryListener... listeners) {
    Capacity capacity = new Capacity(maxPending);
    return new Stage<>(
            kafka,
            "orders",
            partition -> new OrderWorker(partition, route, capacity, List.of(listeners)))
        .keepsState()
        .reads(Topics.envelopesOf(Topics.INVENTORY), OrderWorker::hear)
        .reads(Topics.envelopesOf(Topics.PAYMENTS), OrderWorker::hear)
        .reads(Topics.envelopesOf(Topics.SHIPMENTS), OrderWorker::hear)
        .reads(Topics.envelopesOf(Topics.STEPS), OrderWorker::hear)
        .writes(Topics.ORDERS)
        .writes(Topics.ORDER_DETAILS);
  }

  public OrderBook book() {
    return book;
  }

  public Placed place(Order order, String by) {
    String fingerprint = fingerprints.of(order);
    Optional<OrderStory> known = book.find(order.orderId());
    if (known.isPresent()) {
      if (!known.get().fingerprint().equals(fingerprint)) {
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
    // This record's time is the order's placedAt, which is how a restarted step finds it.
    partition.publish(Topics.ORDER_DETAILS, order.orderId(), order);
    if (order.customer() != null) {
      ordersOfCustomer.putAway(fingerprints.of(order.customer()) + '/' + order.orderId(), true);
    }
    return new Placed(
        apply(null, OrderRules.place(order, route, fingerprint, by, partition.now())), false);
  }

  public OrderStory find(String orderId) {
    return book.find(orderId).orElseThrow(() -> new Problem(404, "There is no such order.", "id"));
  }

  /** Carries out one of {@link OrderRules}' commands. */
  public OrderStory command(String orderId, BiFunction<OrderStory, Instant, Decision> rule) {
    OrderStory story = find(orderId);
    Decision decision = rule.apply(story, partition.now());
    if (decision.refusal() != null) {
      throw new Problem(409, decision.refusal());
    }
    return apply(story, decision);
  }

  public Erasure eraseCustomer(String customer, String by) {
    String start = fingerprints.of(customer) + '/';
    Erasure erasure = new Erasure(new ArrayList<>(), new ArrayList<>());
    for (var entry : ordersOfCustomer.scan(start, null, Integer.MAX_VALUE)) {
      OrderStory story = book.get(entry.getKey().substring(start.length()));
      boolean erased = apply(story, OrderRules.erase(story, by, partition.now())).erased();
      (erased ? erasure.erased() : erasure.kept()).add(story.orderId());
      if (erased) {
        ordersOfCustomer.delete(entry.getKey());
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

  private OrderStory apply(@Nullable OrderStory before, Decision decision) {
    book.save(before, decision.story());
    for (Event event : decision.events()) {
      partition.publish(event);
      if (event.is(DetailsErased.class)) {
        partition.publish(Topics.ORDER_DETAILS, event.orderId(), null);
      }
    }
    for (StoryListener listener : listeners) {
      listener.changed(partition, before, decision.story());
    }
    waiters.changed(decision.story());
    return decision.story();
  }

  @Override
  public void tick(Instant now) {
    waiters.tick(now, book::get);
  }

  @Override
  public void close() {
    capacity.forget(book);
    waiters.close();
  }
}
