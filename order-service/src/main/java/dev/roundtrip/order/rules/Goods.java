package dev.roundtrip.order.rules;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Some of an order's units. They name no SKU, so that a large order's parts stay small.
 *
 * @param units by the place of the first line that has their SKU and warehouse
 */
public record Goods(Map<Integer, Long> units) {
  static final Goods NONE = new Goods(Map.of());

  static Goods sum(Stream<Goods> some) {
    Map<Integer, Long> sum = new TreeMap<>();
    some.forEach(goods -> goods.units.forEach((at, count) -> sum.merge(at, count, Long::sum)));
    return new Goods(sum);
  }

  /** What is not among the others. */
  Goods minus(Goods others) {
    if (others.none()) {
      return this;
    }
    Map<Integer, Long> rest = new TreeMap<>(units);
    others.units.forEach(
        (at, count) -> rest.computeIfPresent(at, (same, had) -> had > count ? had - count : null));
    return new Goods(rest);
  }

  /** What is also among the others. */
  Goods among(Goods others) {
    return minus(minus(others));
  }

  boolean none() {
    return units.isEmpty();
  }
}
