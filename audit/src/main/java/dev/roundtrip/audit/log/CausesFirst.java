package dev.roundtrip.audit.log;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.schemas.Event;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A queue that lets no event out ahead of its cause, or of the event before it in its series. The
 * services' clocks may differ, so time alone cannot give that order.
 */
public final class CausesFirst<T> {
  private final Function<T, @Nullable Event> eventOf;
  private final Map<Object, T> waiting = new LinkedHashMap<>();

  /** An item that is no order's event just keeps its place. */
  public CausesFirst(Function<T, @Nullable Event> eventOf) {
    this.eventOf = eventOf;
  }

  /** The ids of the events that were committed before this one could be. */
  public static List<String> predecessors(Event event) {
    List<String> ids = new ArrayList<>(2);
    if (event.sequence() > 1) {
      ids.add(Event.id(event.orderId(), event.series(), event.sequence() - 1));
    }
    if (event.causeId() != null) {
      ids.add(event.causeId());
    }
    return ids;
  }

  public void add(T item) {
    Event event = eventOf.apply(item);
    if (event == null || waiting.putIfAbsent(event.id(), item) != null) {
      waiting.put(new Object(), item);
    }
  }

  public int size() {
    return waiting.size();
  }

  /** Lets out the oldest items, until at most {@code keep} are left. */
  public void drain(int keep, Consumer<T> out) {
    Deque<T> path = new ArrayDeque<>();
    while (waiting.size() > keep) {
      path.push(requireNonNull(waiting.remove(waiting.keySet().iterator().next())));
      while (!path.isEmpty()) {
        T before = takePredecessor(path.getFirst());
        if (before == null) {
          out.accept(path.pop());
        } else {
          path.push(before);
        }
      }
    }
  }

  private @Nullable T takePredecessor(T item) {
    Event event = eventOf.apply(item);
    for (String id : event == null ? List.<String>of() : predecessors(event)) {
      T found = waiting.remove(id);
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
