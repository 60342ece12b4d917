package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The minutes in which anything happened. */
public record OrderHistory(List<Minute> minutes) {
  /** How many orders reached each status in one minute. */
  public record Minute(
      Instant time,
      @Doc("By status") Map<OrderStatus, Long> counts,
      @Doc("Those of the failed whose buyers did not pay in time") long notPaid) {}

  public long reached(OrderStatus status, Instant from, Instant until) {
    return between(from, until).mapToLong(minute -> minute.counts().getOrDefault(status, 0L)).sum();
  }

  public long notPaid(Instant from, Instant until) {
    return between(from, until).mapToLong(Minute::notPaid).sum();
  }

  private Stream<Minute> between(Instant from, Instant until) {
    return minutes.stream()
        .filter(minute -> !minute.time().isBefore(from) && minute.time().isBefore(until));
  }
}
