package dev.roundtrip.base;

import java.util.Map;
import java.util.TreeMap;

/** Adds up figures that are kept by currency, status or the like. */
public final class Sums {
  private Sums() {}

  public static <K> Map<K, Long> byKey(Map<K, Long> one, Map<K, Long> other) {
    if (other.isEmpty()) {
      return one;
    }
    Map<K, Long> sum = new TreeMap<>(one);
    other.forEach((key, value) -> sum.merge(key, value, Math::addExact));
    return sum;
  }
}
