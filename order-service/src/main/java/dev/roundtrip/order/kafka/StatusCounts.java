package dev.roundtrip.order.kafka;

import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.runtime.kafka.PartitionState;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.schemas.Failure;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How many orders have each status, in all and by the minute in which they reached it. */
public final class StatusCounts {
  static final StoredType<Counts> COUNT_TABLE = StoredType.of("count", Counts.class);
  private static final StoredType<Counts> MINUTE_TABLE = StoredType.of("minute", Counts.class);
  private static final StoredType<Long> NOT_PAID_TABLE = StoredType.of("not-paid", Long.class);
  private static final String ALL = "all";

  /** Orders by status. */
  public record Counts(Map<Status, Long> counts) {
    static final Counts NONE = new Counts(Map.of());

    /** A status that orders have only passed through is listed with none. */
    Counts withoutZeros() {
      Map<Status, Long> some = new EnumMap<>(Status.class);
      some.putAll(counts);
      some.values().removeIf(orders -> orders == 0);
      return new Counts(some);
    }

    public Counts plus(Counts other) {
      Map<Status, Long> sum = new EnumMap<>(Status.class);
      sum.putAll(counts);
      other.counts.forEach((status, orders) -> sum.merge(status, orders, Long::sum));
      return new Counts(sum);
    }
  }

  private final StateTable<Counts> totals;
  private final StateTable<Counts> minutes;
  private final StateTable<Long> notPaid;

  StatusCounts(PartitionState partition) {
    this.totals = partition.table(COUNT_TABLE);
    this.minutes = partition.table(MINUTE_TABLE);
    this.notPaid = partition.table(NOT_PAID_TABLE);
  }

  void moved(@Nullable Status from, OrderStory story, Instant now) {
    Status to = story.status();
    totals.put(
        ALL, total().plus(new Counts(from == null ? Map.of(to, 1L) : Map.of(from, -1L, to, 1L))));
    String minute = key(now);
    minutes.put(minute, minutes.get(minute).orElse(Counts.NONE).plus(new Counts(Map.of(to, 1L))));
    Failure cause = story.cause();
    if (to == Status.FAILED && cause != null && cause.reason().equals(Failure.NOT_PAID)) {
      notPaid.put(minute, notPaidIn(now) + 1);
    }
  }

  /** How many of that minute's failed orders were only abandoned by their buyers. */
  public long notPaidIn(Instant minute) {
    return notPaid.get(key(minute)).orElse(0L);
  }

  public Counts total() {
    return totals.get(ALL).orElse(Counts.NONE);
  }

  /** The minutes after the given one in which anything happened. */
  public Map<Instant, Counts> after(Instant time) {
    return minutes.scan("", key(time), Integer.MAX_VALUE).stream()
        .collect(
            Collectors.toMap(
                entry -> Instant.ofEpochSecond(Long.parseLong(entry.getKey()) * 60),
                Map.Entry::getValue));
  }

  /** Eight digits, and so in order, until the year 2160. */
  private static String key(Instant time) {
    return Long.toString(time.getEpochSecond() / 60);
  }
}
