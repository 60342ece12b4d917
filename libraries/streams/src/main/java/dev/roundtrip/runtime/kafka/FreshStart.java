package dev.roundtrip.runtime.kafka;

import dev.roundtrip.schemas.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * When a partition first ran on derived state. The record may end long before that, and an order
 * that it leaves open may have been paid and shipped since. So that such an order can learn this,
 * its times run again from here.
 */
public final class FreshStart {
  /**
   * What is stored.
   *
   * @param holdMs the length of a hold
   * @param at absent until a worker has run
   */
  public record Start(long holdMs, @Nullable Instant at) {}

  private static final StoredType<Start> START_TABLE = StoredType.of("fresh-start", Start.class);
  private static final String KEY = "start";

  private final PartitionState partition;
  private final StateTable<Start> starts;
  private @Nullable Start start;

  public FreshStart(PartitionState partition) {
    this.partition = partition;
    this.starts = partition.table(START_TABLE);
    this.start = starts.get(KEY).orElse(null);
  }

  public static void derive(DerivedPartition partition, Duration hold) {
    partition.table(START_TABLE).put(KEY, new Start(hold.toMillis(), null));
  }

  /** No event tells of it. */
  public static <D extends Deriver> Derivation<D> ignoredIn(Derivation<D> derivation) {
    return derivation.ignoring(START_TABLE.name());
  }

  /** Fixes the time, if this is the first worker since the derivation. */
  public void begin() {
    if (start != null && start.at() == null) {
      start = new Start(start.holdMs(), Instant.ofEpochMilli(partition.now().toEpochMilli()));
      starts.put(KEY, start);
    }
  }

  /** The time, if the order is older. */
  public Optional<Instant> after(Context order) {
    begin();
    return Optional.ofNullable(start).map(Start::at).filter(order.placedAt()::isBefore);
  }

  /** The context, with the hold and the buyer's time of an older order begun again. */
  public Context retimed(Context order) {
    Start known = start;
    return known == null
        ? order
        : after(order)
            .map(at -> order.timedFrom(at, Duration.ofMillis(known.holdMs())))
            .orElse(order);
  }
}
