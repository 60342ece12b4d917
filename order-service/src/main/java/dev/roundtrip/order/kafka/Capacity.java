package dev.roundtrip.order.kafka;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * How many orders may be pending on one instance. Its partitions share the limit, because they do
 * not fill evenly.
 */
final class Capacity {
  private final int maxPending;
  private final List<OrderBook> books = new CopyOnWriteArrayList<>();

  Capacity(int maxPending) {
    this.maxPending = maxPending;
  }

  void count(OrderBook book) {
    books.add(book);
  }

  void forget(OrderBook book) {
    books.remove(book);
  }

  boolean reached() {
    return books.stream().mapToLong(OrderBook::pendingLoad).sum() >= maxPending;
  }
}
