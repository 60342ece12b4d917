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
public record Decision(
    OrderStory story, List<Event> events, @Nullable Refusal refusal, @Nullable Details details) {
  public Decision(OrderStory story, List<Event> events, @Nullable Refusal refusal) {
    this(story, events, refusal, null);
  }

  Decision revising(Details next) {
    return new Decision(story, events, refusal, next);
  }

  /** This decision, and then one that was made on its story. */
  Decision then(Decision next) {
    return new Decision(
        next.story,
        Stream.concat(events.stream(), next.events.stream()).toList(),
        next.refusal,
        next.details == null ? details : next.details);
  }

  static Decision nothing(OrderStory story) {
    return new Decision(story, List.of(), null);
  }

  static Decision refuse(OrderStory story, String why) {
    return refuse(story, new Refusal(Refusal.Kind.CONFLICT, why, null));
  }

  static Decision refuse(OrderStory story, Refusal refusal) {
    return new Decision(story, List.of(), refusal);
  }
}
