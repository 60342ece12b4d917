package dev.roundtrip.schemas;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that may be personal about one order. A revision replaces the one before, under the same key,
 * so one tombstone erases them all.
 *
 * @param revision the sequence of the order service's event that was written with it
 * @param texts what people have typed about the order, by a name that the order service gives
 * @param addresses those that were given later, by the number of the part that gave each
 */
public record Details(
    Order order, int revision, Map<String, String> texts, Map<Integer, Order.Address> addresses) {
  private static final int AS_PLACED = 1;

  /** Names a revision. Its record bears the time of its event, and is found by that. */
  public record Revision(int number, Instant writtenAt) {
    public static Revision asPlaced(Instant placedAt) {
      return new Revision(AS_PLACED, placedAt);
    }
  }

  public Details(Order order, int revision, Map<String, String> texts) {
    this(order, revision, texts, Map.of());
  }

  public static Details asPlaced(Order order) {
    return new Details(order, AS_PLACED, Map.of());
  }

  /** The given revision, with one more text. */
  public Details withText(int next, String name, String text) {
    Map<String, String> more = new HashMap<>(texts);
    more.put(name, text);
    return new Details(order, next, Map.copyOf(more), addresses);
  }

  /** The revision that is written when the part begins, with the address that it gives. */
  public Details withAddress(Part part, Order.Address address) {
    Map<Integer, Order.Address> more = new HashMap<>(addresses);
    more.put(part.number(), address);
    return new Details(order, part.number(), texts, Map.copyOf(more));
  }

  /**
   * The order as a carrier needs it for one label: only that label's lines and their customs, from
   * their warehouse, with its address, size and service. A label for all of the order's goods has
   * the order's size unless it gives its own.
   */
  public Order orderFor(Label label) {
    Map<Line, Long> wanted = new HashMap<>();
    label.lines().forEach(line -> wanted.merge(line.withQuantity(1), line.quantity(), Long::sum));
    Order.Shipping terms = order.shippingOrUsual();
    List<Line> lines = new ArrayList<>();
    Map<Integer, Order.Customs> customs = new HashMap<>();
    boolean everything = true;
    for (int at = 0; at < order.lines().size(); at++) {
      Line line = order.lines().get(at);
      long units = Math.min(line.quantity(), wanted.getOrDefault(line.withQuantity(1), 0L));
      everything &= !line.goods() || units == line.quantity();
      if (units > 0) {
        wanted.merge(line.withQuantity(1), -units, Long::sum);
        Optional.ofNullable(terms.customs().get(at))
            .ifPresent(item -> customs.put(lines.size(), item));
        lines.add(Line.of(line.sku(), units));
      }
    }
    return new Order(
        order.orderId(),
        List.copyOf(lines),
        order.amount(),
        order.currency(),
        label.lines().get(0).warehouseOr(order.warehouse()),
        null,
        order.customer(),
        label.address() == null ? order.shippingAddress() : addresses.get(label.address()),
        label.size() == null && everything ? order.parcel() : label.size(),
        null,
        order.metadata(),
        new Order.Shipping(
            null, label.service() == null ? terms.service() : label.service(), customs));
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
