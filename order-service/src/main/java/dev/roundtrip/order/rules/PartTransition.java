package dev.roundtrip.order.rules;

import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A decision about an order's parts in the making: its events, and the state that they leave. */
final class PartTransition {
  private final List<Event> events = new ArrayList<>();
  private final Instant now;
  private final String by;
  private OrderStory story;
  private Parts parts;
  private @Nullable OrderedGoods ordered;
  private @Nullable Details details;

  PartTransition(OrderStory story, String by, Instant now) {
    this.story = story;
    this.parts = Parts.of(story);
    this.by = by;
    this.now = now;
  }

  OrderStory story() {
    return story;
  }

  Parts parts() {
    return parts;
  }

  String by() {
    return by;
  }

  Instant now() {
    return now;
  }

  /** It reads every line, so it is made only for a decision that needs it. */
  OrderedGoods ordered() {
    if (ordered == null) {
      ordered = new OrderedGoods(story);
    }
    return ordered;
  }

  Goods toPack() {
    return Parts.toPack(story, parts, ordered());
  }

  /** The part that the next event begins. */
  Part begin(String id, Part.Kind kind) {
    return new Part(story.nextSequence(), id, kind);
  }

  void put(Parcel parcel) {
    parts = parts.with(parcel);
    story = story.with(parts);
  }

  void put(Change change) {
    parts = parts.with(change);
    story = story.with(parts);
  }

  /** The next event, which is about the part. Give what it emits to {@link #add}. */
  OrderTransition about(Part part, long amount) {
    return new OrderTransition(story, now).about(part, amount);
  }

  /** The next event, at which payment gives the amount back, if there is one. */
  OrderTransition paying(Part part, long amount) {
    return amount == 0 ? about(part, 0) : about(part, amount).to(Route.PAYMENT);
  }

  void add(OrderDecision more) {
    events.addAll(more.events());
    story = more.story();
    parts = Parts.of(story);
  }

  void revise(Details next) {
    details = next;
  }

  OrderDecision done() {
    return new OrderDecision(story, List.copyOf(events), null, details);
  }

  /** Carries the command out unless there is a refusal. */
  OrderDecision unless(Optional<Refusal> refusal, Runnable command) {
    if (refusal.isPresent()) {
      return OrderDecision.refuse(story, refusal.get());
    }
    command.run();
    return done();
  }
}
