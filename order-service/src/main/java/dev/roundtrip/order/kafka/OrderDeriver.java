package dev.roundtrip.order.kafka;

import dev.roundtrip.avro.OrderNotice;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.base.Settings;
import dev.roundtrip.order.kafka.CustomerLinks.Link;
import dev.roundtrip.order.kafka.OrderMemos.KeptFingerprint;
import dev.roundtrip.order.rules.DecisionMemo;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.OrderStory.Early;
import dev.roundtrip.order.rules.Retelling;
import dev.roundtrip.order.rules.StoryEssence;
import dev.roundtrip.order.rules.WebhookRules;
import dev.roundtrip.runtime.kafka.Derivation;
import dev.roundtrip.runtime.kafka.DerivedPartition;
import dev.roundtrip.runtime.kafka.Deriver;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Derives one partition's orders from everybody's events, their details and the memos. */
final class OrderDeriver implements Deriver {
  /**
   * An older event that has no webhook was heard while such webhooks were not wanted. A newer one
   * may not have been heard at all.
   */
  private static final Duration MAX_LAG = Duration.ofMinutes(10);

  /** An order's events that its story does not have yet. */
  record Untold(List<Early> events) {}

  /** What an order's details give, without anything personal. */
  record Hashes(String fingerprint, @Nullable Link link) {}

  private final DerivedPartition partition;
  private final OrderBook book;
  private final Fingerprints fingerprints;
  private final CustomerLinks links;
  private final StateTable<KeptFingerprint> keptFingerprints;
  private final StateTable<DecisionMemo> decisions;
  private final StateTable<Untold> untold;

  /** Of details that came before their order. */
  private final StateTable<Hashes> unplaced;

  private final StateTable<Boolean> erased;
  private final StateTable<Instant> lastNotices;

  /** The ids of the events that the worker has yet to read, by order. There are only its lag's. */
  private final Map<String, Set<String>> unheard = new HashMap<>();

  private final List<String> webhookTypes;
  private boolean webhooksUsed;
  private Instant lastDecision = Instant.EPOCH;
  private long withoutFingerprint;

  private OrderDeriver(DerivedPartition partition, Settings settings) {
    this.partition = partition;
    this.webhooksUsed = settings.isSet("webhooks.url");
    this.webhookTypes = settings.list("webhooks.types");
    this.book = new OrderBook(partition);
    this.fingerprints = Fingerprints.recalled(partition);
    this.links = new CustomerLinks(partition, fingerprints);
    this.keptFingerprints = partition.memos(OrderMemos.FINGERPRINT_MEMO);
    this.decisions = partition.memos(OrderMemos.DECISION_MEMO);
    this.untold = partition.scratch("untold", Untold.class);
    this.unplaced = partition.scratch("unplaced", Hashes.class);
    this.erased = partition.scratch("erased", Boolean.class);
    this.lastNotices = partition.scratch("noticed", Instant.class);
  }

  /** {@code heard} is the topics of the steps, as the worker reads them. */
  static Derivation<OrderDeriver> derivation(List<Topic<Event>> heard, Settings settings) {
    Derivation<OrderDeriver> derivation =
        Derivation.of(partition -> new OrderDeriver(partition, settings))
            .folds(Topics.ORDER_DETAILS, OrderDeriver::details)
            .folds(Topics.ORDERS, OrderDeriver::event)
            .folds(Topics.ORDER_NOTICES, OrderDeriver::notice)
            .comparing(OrderBook.ORDER_TABLE, StoryEssence::of)
            .comparing(StatusCounts.COUNT_TABLE, StatusCounts.Counts::withoutZeros)
            .ignoring("minute", "not-paid", "sweep", "secret");
    for (Topic<Event> topic : heard) {
      derivation.folds(topic, OrderDeriver::event).resumes(topic, OrderDeriver::isUnheard);
    }
    return derivation;
  }

  private void details(Details details) {
    String orderId = details.order().orderId();
    String customer = details.order().customer();
    Hashes hashes =
        new Hashes(
            fingerprints.of(details.order()),
            customer == null ? null : links.between(customer, orderId));
    OrderStory story = book.find(orderId).orElse(null);
    if (story == null) {
      unplaced.put(orderId, hashes);
    } else if (!story.everErased()) {
      // Only the last revision may be left. One from after an erasure has nothing of the order.
      Optional.ofNullable(hashes.link()).ifPresent(links::add);
      if (Fingerprints.isLost(story.fingerprint())) {
        withoutFingerprint--;
        book.save(story, story.withFingerprint(hashes.fingerprint()));
      }
    }
  }

  private void event(Event event) {
    String orderId = event.orderId();
    boolean own = event.step().equals(Route.ORDER);
    if (own && event.time().isAfter(lastDecision)) {
      lastDecision = event.time();
    }
    List<Early> before = untold.get(orderId).map(Untold::events).orElse(List.of());
    List<Early> waiting = new ArrayList<>(before);
    if (event.is(OrderPlaced.class)) {
      place(event);
    } else {
      waiting.add(Retelling.untold(event));
    }
    if (waiting.stream().anyMatch(each -> each.entry().step().equals(Route.ORDER))) {
      Optional<OrderStory> story = book.find(orderId);
      if (story.isPresent()) {
        Retelling retelling = retell(story.get(), waiting);
        retelling.catchUp();
        waiting = retelling.untold();
      }
    }
    if (!waiting.isEmpty()) {
      untold.putAway(orderId, new Untold(waiting));
    } else if (!before.isEmpty()) {
      untold.delete(orderId);
    }
  }

  private void place(Event placed) {
    String orderId = placed.orderId();
    if (book.find(orderId).isPresent()) {
      return;
    }
    Optional<Hashes> hashes = unplaced.get(orderId);
    unplaced.delete(orderId);
    hashes.map(Hashes::link).ifPresent(links::add);
    String fingerprint =
        keptFingerprints
            .get(orderId)
            .filter(kept -> kept.placedAt().equals(placed.context().placedAt()))
            .map(KeptFingerprint::fingerprint)
            .or(() -> hashes.map(Hashes::fingerprint))
            .orElseGet(() -> fingerprints.lost(orderId));
    withoutFingerprint += Fingerprints.isLost(fingerprint) ? 1 : 0;
    book.save(null, Retelling.begin(placed, fingerprint), placed.time());
  }

  private Retelling retell(OrderStory story, List<Early> events) {
    return new Retelling(
        story,
        events,
        sequence -> decisions.get(DecisionMemo.key(story.orderId(), sequence)),
        (before, after) -> {
          book.save(before, after, after.updatedAt());
          if (after.status().ended() && after.everErased()) {
            erased.putAway(after.orderId(), true);
          }
        });
  }

  private void notice(OrderNotice notice) {
    webhooksUsed = true;
    String orderId = notice.getOrderId();
    if (lastNotices.get(orderId).filter(notice.getTime()::isBefore).isEmpty()) {
      lastNotices.putAway(orderId, notice.getTime());
    }
  }

  @Override
  public void folded() {
    untold.forEach(
        (orderId, rest) -> book.find(orderId).ifPresent(story -> finish(story, rest.events())));
    IndexSweep.spare(partition);
    // Details stay on their topic for a while after they are erased.
    if (!erased.scan("", null, 1).isEmpty()) {
      links.removeIf(link -> erased.get(link.orderId()).isPresent());
    }
    if (withoutFingerprint > 0) {
      partition.warn(
          "%d orders of partition %d have neither details nor a fingerprint on the record. An order with such an id is taken for a repeat if its lines, amount, currency and warehouse are the same."
              .formatted(withoutFingerprint, partition.number()));
    }
  }

  private void finish(OrderStory story, List<Early> events) {
    String orderId = story.orderId();
    Retelling retelling = retell(story, events);
    if (retelling.forceDecisions()) {
      partition.warn("The record lacks an event of the order %s. Audit it.".formatted(orderId));
    }
    retelling.finish(this::unannounced);
    if (!retelling.untold().isEmpty()) {
      unheard.put(
          orderId,
          retelling.untold().stream()
              .map(each -> Event.id(orderId, each.entry().step(), each.entry().sequence()))
              .collect(Collectors.toSet()));
    }
  }

  /** If the worker has not heard the event, its webhook is written when it does. */
  private boolean unannounced(OrderStory before, OrderStory after) {
    Instant time = after.updatedAt();
    return webhooksUsed
        && time.isAfter(lastDecision.minus(MAX_LAG))
        && lastNotices.get(after.orderId()).filter(last -> !last.isBefore(time)).isEmpty()
        && WebhookRules.typesFor(before, after).stream()
            .anyMatch(type -> webhookTypes.contains(type.spelling()));
  }

  @Override
  public boolean mayOweAnswer(String orderId) {
    return unheard.containsKey(orderId);
  }

  private boolean isUnheard(Event event) {
    return unheard.getOrDefault(event.orderId(), Set.of()).contains(event.id());
  }
}
