package dev.roundtrip.schemas;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * All that may be personal about one order. A revision replaces the one before, under the same key,
 * so one tombstone erases them all.
 *
 * @param revision the sequence of the order service's event that was written with it
 * @param texts what people have typed about the order, by a name that the order service gives
 */
public record Details(Order order, int revision, Map<String, String> texts) {
  private static final int AS_PLACED = 1;

  /** Names a revision. Its record bears the time of its event, and is found by that. */
  public record Revision(int number, Instant writtenAt) {
    public static Revision asPlaced(Instant placedAt) {
      return new Revision(AS_PLACED, placedAt);
    }
  }

  public static Details asPlaced(Order order) {
    return new Details(order, AS_PLACED, Map.of());
  }

  /** The given revision, with one more text. */
  public Details withText(int next, String name, String text) {
    Map<String, String> more = new HashMap<>(texts);
    more.put(name, text);
    return new Details(order, next, Map.copyOf(more));
  }

  /** A later revision serves too, because compaction keeps only the latest. */
  public boolean serves(String orderId, Revision wanted) {
    return order.orderId().equals(orderId) && revision >= wanted.number();
  }

  /** Leaves out the personal data, which must reach no log. */
  @Override
  public String toString() {
    return "revision " + revision + " of " + order;
  }
}
