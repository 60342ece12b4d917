package dev.roundtrip.runtime.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The orders on which a worker still has something to do, and when. The ids are stored, so that a
 * new worker finds its open work without reading history; it works out the times again.
 */
public final class OrderTimers {
  private record Due(Instant time, String orderId) implements Comparable<Due> {
    @Override
    public int compareTo(Due other) {
      int byTime = time.compareTo(other.time);
      return byTime != 0 ? byTime : orderId.compareTo(other.orderId);
    }
  }

  private final OpenIds stored;
  private final Map<String, Optional<Instant>> open = new HashMap<>();
  private final NavigableSet<Due> soonestFirst = new TreeSet<>();

  public OrderTimers(PartitionState partition) {
    stored = new OpenIds(partition);
    stored.all().forEach(orderId -> open.put(orderId, Optional.empty()));
  }

  public List<String> orderIds() {
    return List.copyOf(open.keySet());
  }

  public boolean has(String orderId) {
    return open.containsKey(orderId);
  }

  /** Keeps the order open, and comes back to it at the given time if there is one. */
  public void keep(String orderId, Optional<Instant> time) {
    Optional<Instant> before = open.put(orderId, time);
    if (before == null) {
      stored.add(orderId);
    }
    if (!time.equals(before)) {
      unschedule(orderId, before);
      time.ifPresent(at -> soonestFirst.add(new Due(at, orderId)));
    }
  }

  public void drop(String orderId) {
    Optional<Instant> before = open.remove(orderId);
    if (before != null) {
      stored.remove(orderId);
      unschedule(orderId, before);
    }
  }

  /** The orders whose time has come. They stay open, with no time. */
  public List<String> takeDue(Instant now) {
    List<String> due = new ArrayList<>();
    while (!soonestFirst.isEmpty() && !soonestFirst.first().time().isAfter(now)) {
      String orderId = requireNonNull(soonestFirst.pollFirst()).orderId();
      open.put(orderId, Optional.empty());
      due.add(orderId);
    }
    return due;
  }

  @SuppressWarnings("NullableOptional") // Null is the map's word for an order that was not open.
  private void unschedule(String orderId, @Nullable Optional<Instant> time) {
    if (time != null && time.isPresent()) {
      soonestFirst.remove(new Due(time.get(), orderId));
    }
  }
}
