package dev.roundtrip.order.kafka;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/**
 * The new orders that are on their way through the steps while their callers wait.
 *
 * <p>Orders that leave together share every transaction on that way, and orders that leave one by
 * one queue behind each other's. So the next commit lingers until most of these are back, and the
 * orders that came meanwhile leave with it. Behind slow providers that would gain nothing.
 */
final class Wave {
  private static final Duration MAX_QUICK_TRIP = Duration.ofMillis(250);

  /** Failed orders take longer, and are not waited for. */
  private static final double STRAGGLERS = 0.3;

  private final Set<String> out = new HashSet<>();
  private int size;
  private boolean quick;

  void left(String orderId) {
    out.add(orderId);
    size = out.size();
  }

  void back(String orderId, Instant placedAt, Instant now) {
    if (out.remove(orderId)) {
      quick = now.isBefore(placedAt.plus(MAX_QUICK_TRIP));
    }
  }

  boolean dueSoon() {
    return quick && out.size() > size * STRAGGLERS;
  }
}
