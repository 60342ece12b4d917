package dev.roundtrip.order.rules;

import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the events of one decision do not tell a {@link Retelling}. Most decisions have none, and no
 * order that simply completes has any. It holds hashes and stand-ins, and nothing personal.
 *
 * @param heard the ids of the steps' events that were told since the decision before, in order
 * @param entries the decision's own events, as the story has them
 * @param parcels those that it made or changed. They depend on what had been heard, and hold a hash
 *     of the request
 * @param changes likewise
 */
public record DecisionMemo(
    List<String> heard, List<TimelineEntry> entries, List<Parcel> parcels, List<Change> changes) {

  /** Empty if the decision's events, with their causes, tell all. */
  public static Optional<DecisionMemo> of(@Nullable OrderStory before, OrderDecision decision) {
    List<Event> events = decision.events();
    if (!events.isEmpty() && events.get(0).is(OrderPlaced.class)) {
      events = events.subList(1, events.size());
    }
    if (events.isEmpty()) {
      return Optional.empty();
    }
    OrderStory after = decision.story();
    List<TimelineEntry> told = after.events().stream().map(StoryEvent::entry).toList();
    int own = told.size() - events.size();
    int heard = own;
    while (!told.get(heard - 1).step().equals(Route.ORDER)) {
      heard--;
    }
    List<Parcel> parcels = List.of();
    List<Change> changes = List.of();
    if (after.parts() != null && before != null) {
      Parts had = Parts.of(before);
      parcels = without(after.parts().parcels(), had.parcels());
      changes = without(after.parts().changes(), had.changes());
    }
    List<TimelineEntry> entries = told.subList(own, told.size());
    if (parcels.isEmpty()
        && changes.isEmpty()
        && isChain(told.subList(heard, own + 1))
        && entries.equals(events.stream().map(Retelling::entryOf).toList())) {
      return Optional.empty();
    }
    return Optional.of(
        new DecisionMemo(
            told.subList(heard, own).stream().map(DecisionMemo::nameOf).toList(),
            entries,
            parcels,
            changes));
  }

  /** No order's id holds a tab. The sequence is that of the decision's first event. */
  public static String key(String orderId, int sequence) {
    return orderId + '\t' + sequence;
  }

  public int sequence() {
    return entries.get(0).sequence();
  }

  static String nameOf(TimelineEntry entry) {
    return entry.step() + '/' + entry.sequence();
  }

  /** Whether each could only have been told after the one before. */
  private static boolean isChain(List<TimelineEntry> told) {
    for (int at = 1; at < told.size(); at++) {
      TimelineEntry earlier = told.get(at - 1);
      TimelineEntry entry = told.get(at);
      if (!earlier.named(entry.causeStep(), entry.causeSequence())
          && !earlier.named(entry.step(), entry.sequence() - 1)) {
        return false;
      }
    }
    return true;
  }

  private static <T> List<T> without(List<T> all, List<T> known) {
    List<T> rest = new ArrayList<>();
    for (int at = 0; at < all.size(); at++) {
      // Parts keep their places.
      if (at >= known.size() || !all.get(at).equals(known.get(at))) {
        rest.add(all.get(at));
      }
    }
    return rest;
  }
}
