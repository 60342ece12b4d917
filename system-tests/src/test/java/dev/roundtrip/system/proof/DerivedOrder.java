package dev.roundtrip.system.proof;

import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.order.rules.DecisionMemo;
import dev.roundtrip.order.rules.OrderDecision;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.OrderStory.Early;
import dev.roundtrip.order.rules.Retelling;
import dev.roundtrip.order.rules.StoryEssence;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Follows one order's story, keeps its memos, and compares it with what the record gives. */
final class DerivedOrder {
  private final Map<Integer, DecisionMemo> memos = new HashMap<>();
  private final Random random;
  private @Nullable OrderStory story;
  private int logged;

  DerivedOrder(long seed, OrderStory placed, Log log) {
    this.random = new Random(seed);
    follow(placed, log);
  }

  /** To be called after every move, of which none holds more than one decision. */
  void follow(OrderStory now, Log log) {
    List<Event> own =
        log.events().subList(logged, log.events().size()).stream()
            .filter(event -> event.step().equals(Route.ORDER))
            .toList();
    DecisionMemo.of(story, new OrderDecision(now, own, null))
        .ifPresent(memo -> memos.put(memo.sequence(), memo));
    story = now;
    logged = log.events().size();
  }

  /** The events that it has heard give the same story, however the topics overtake each other. */
  void agrees(Log log, UnreadEvents mail) {
    List<Event> heard = log.events().stream().filter(it -> !mail.awaits(Route.ORDER, it)).toList();
    Retelling retelling = retell(heard);
    OrderStory derived = retelling.story();
    if (story.early().isEmpty()) {
      requireSame("story", StoryEssence.of(derived), StoryEssence.of(story));
    }
    requireSame("order of events", upToTheLastDecision(derived), upToTheLastDecision(story));
  }

  static void requireSame(String what, Object derived, Object live) {
    if (!derived.equals(live)) {
      String one = derived.toString();
      String other = live.toString();
      int from = Math.max(0, Arrays.mismatch(one.toCharArray(), other.toCharArray()) - 100);
      throw new BrokenPromise(
          "the record gives another %s:%n...%s%nthan the live one:%n...%s"
              .formatted(what, one.substring(from), other.substring(from)));
    }
  }

  private Retelling retell(List<Event> events) {
    Retelling retelling = null;
    List<Early> untold = new ArrayList<>();
    OrderStory told = null;
    for (Event event : skewed(events, random)) {
      if (event.is(OrderPlaced.class)) {
        told = Retelling.begin(event, story.fingerprint());
      } else {
        untold.add(Retelling.untold(event));
      }
      if (told != null) {
        retelling =
            new Retelling(told, untold, at -> Optional.ofNullable(memos.get(at)), (a, b) -> {});
        retelling.catchUp();
        told = retelling.story();
        untold = retelling.untold();
      }
    }
    BrokenPromise.unless(!retelling.forceDecisions(), "a decision waits for an event in vain");
    retelling.finish((before, after) -> false);
    return retelling;
  }

  private static List<?> upToTheLastDecision(OrderStory story) {
    var events = new ArrayList<>(story.events());
    while (!events.get(events.size() - 1).entry().step().equals(Route.ORDER)) {
      events.remove(events.size() - 1);
    }
    return events;
  }

  /** Each step's events stay in their order, and nothing else does. */
  static List<Event> skewed(List<Event> events, Random random) {
    Map<String, Queue<Event>> topics = new TreeMap<>();
    events.forEach(
        event -> topics.computeIfAbsent(event.step(), any -> new ArrayDeque<>()).add(event));
    List<Queue<Event>> queues = new ArrayList<>(topics.values());
    List<Event> merged = new ArrayList<>();
    while (!queues.isEmpty()) {
      merged.add(queues.get(random.nextInt(queues.size())).remove());
      queues.removeIf(Queue::isEmpty);
    }
    return merged;
  }
}
