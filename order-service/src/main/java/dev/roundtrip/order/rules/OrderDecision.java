package dev.roundtrip.order.rules;

import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An order's next state, and the events that are committed with it.
 *
 * @param refusal why a command is no longer possible, if it is not
 * @param details the next revision of the order's details, if there is one
 */
public record OrderDecision(
    OrderStory story, List<Event> events, @Nullable Refusal refusal, @Nullable Details details) {
  public OrderDecision(OrderStory story, List<Event> events, @Nullable Refusal refusal) {
    this(story, events, refusal, null);
  }

  OrderDecision revising(Details next) {
    return new OrderDecision(story, events, refusal, next);
  }

  /** This decision, and then one that was made on its story. */
  OrderDecision then(OrderDecision next) {
    return new OrderDecision(
        next.story,
        Stream.concat(events.stream(), next.events.stream()).toList(),
        next.refusal,
        next.details == null ? details : next.details);
  }

  static OrderDecision nothing(OrderStory story) {
    return new OrderDecision(story, List.of(), null);
  }

  static OrderDecision refuse(OrderStory story, String why) {
    return refuse(story, new Refusal(Refusal.Kind.CONFLICT, why, null));
  }

  static OrderDecision refuse(OrderStory story, Refusal refusal) {
    return new OrderDecision(story, List.of(), refusal);
  }
}
