package dev.roundtrip.order.kafka;

import java.util.List;

/**
 * The next places at which a list may have orders. It has no other up to {@code through}.
 *
 * @param indexPages how many it took to find them
 */
record Stretch(List<String> places, String through, int indexPages) {
  /** Sorts after every place. */
  static final String END = "~";

  /** Of a scan that gave these places, when asked for at most {@code limit}. */
  static Stretch scanned(List<String> places, int limit) {
    return new Stretch(places, places.size() < limit ? END : places.get(limit - 1), 0);
  }
}
