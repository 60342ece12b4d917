package dev.roundtrip.order.rules;

import dev.roundtrip.api.orders.Units;
import dev.roundtrip.avro.OrderLine;
import dev.roundtrip.schemas.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Translates between an order's lines, the lines of a request, and {@link Goods}. */
public final class OrderedGoods {
  private final List<Line> lines;
  private final String warehouse;
  private final Map<String, List<Integer>> placesBySku = new HashMap<>();
  private final Map<Integer, Long> ordered = new TreeMap<>();

  public OrderedGoods(OrderStory story) {
    this.lines = story.lines();
    this.warehouse = story.context().warehouse();
    Map<Line, Integer> places = new HashMap<>();
    for (int at = 0; at < lines.size(); at++) {
      Line line = lines.get(at);
      Integer earlier = places.putIfAbsent(line.withQuantity(1), at);
      if (earlier == null) {
        placesBySku.computeIfAbsent(line.sku(), sku -> new ArrayList<>(1)).add(at);
      }
      ordered.merge(earlier == null ? at : earlier, line.quantity(), Long::sum);
    }
  }

  /** With postage and fees. */
  Goods everyLine() {
    return new Goods(ordered);
  }

  /** Without postage and fees. */
  Goods shippable() {
    Map<Integer, Long> goods = new TreeMap<>(ordered);
    goods.keySet().removeIf(at -> !lines.get(at).goods());
    return new Goods(goods);
  }

  /** Refuses a request's lines unless each names exactly one of the order's. */
  Optional<Refusal> check(String field, List<Units> asked) {
    for (int at = 0; at < asked.size(); at++) {
      int matches = placesOf(asked.get(at)).size();
      if (matches != 1) {
        String line = field + "[" + at + "]";
        return Optional.of(
            matches == 0
                ? Refusal.invalid(line, "is not among the order's lines")
                : Refusal.invalid(
                    line + ".warehouse", "is missing, and the order has this SKU in several"));
      }
    }
    return Optional.empty();
  }

  /** For lines that have passed the {@link #check}. */
  Goods goodsOf(List<Units> asked) {
    return Goods.sum(
        asked.stream().map(line -> new Goods(Map.of(placesOf(line).get(0), line.quantity()))));
  }

  private List<Integer> placesOf(Units asked) {
    List<Integer> places =
        placesBySku.getOrDefault(asked.sku(), List.of()).stream()
            .filter(at -> asked.warehouse() == null || asked.warehouse().equals(warehouseOf(at)))
            .toList();
    List<Integer> ofGoods = places.stream().filter(at -> lines.get(at).goods()).toList();
    return ofGoods.isEmpty() ? places : ofGoods;
  }

  /**
   * Refuses more than there is, by the first SKU that is short.
   *
   * @param state what the available units are, such as "unpacked"
   */
  Optional<Refusal> within(Goods asked, Goods available, String state) {
    return asked.minus(available).units().keySet().stream()
        .findFirst()
        .map(
            at ->
                Refusal.conflict(
                    "This asks for %d of %s, and the order has %d %s."
                        .formatted(
                            asked.units().get(at),
                            lines.get(at).sku(),
                            available.units().getOrDefault(at, 0L),
                            state)));
  }

  public List<Line> linesOf(Goods goods) {
    return goods.units().entrySet().stream()
        .map(units -> lines.get(units.getKey()).withQuantity(units.getValue()))
        .toList();
  }

  /** What a request has to say to name this line, which is nothing for most in the order's own. */
  public @Nullable String warehouseToName(Line line) {
    boolean several =
        placesBySku.getOrDefault(line.sku(), List.of()).stream()
            .anyMatch(at -> lines.get(at).warehouse() != null);
    return several ? line.warehouseOr(warehouse) : null;
  }

  List<OrderLine> avroOf(Goods goods) {
    return Line.toAvro(linesOf(goods));
  }

  /** Postage and fees lie in none. */
  public List<String> warehousesOf(Goods goods) {
    return goods.units().keySet().stream()
        .filter(at -> lines.get(at).goods())
        .map(this::warehouseOf)
        .distinct()
        .toList();
  }

  /** The one that a parcel of these goods leaves from. */
  public String warehouseOfParcel(Goods goods) {
    return warehousesOf(goods).stream().findFirst().orElse(warehouse);
  }

  private String warehouseOf(int place) {
    return lines.get(place).warehouseOr(warehouse);
  }
}
