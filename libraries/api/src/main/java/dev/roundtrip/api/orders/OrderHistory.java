package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The minutes in which anything happened. */
public record OrderHistory(List<Minute> minutes) {
  /** How many orders reached each status in one minute. */
  public record Minute(Instant time, @Doc("By status") Map<OrderStatus, Long> counts) {}

  public long reached(OrderStatus status, Instant from, Instant until) {
    return minutes.stream()
        .filter(minute -> !minute.time().isBefore(from) && minute.time().isBefore(until))
        .mapToLong(minute -> minute.counts().getOrDefault(status, 0L))
        .sum();
  }
}
