package dev.roundtrip.order.kafka;

import dev.roundtrip.base.Formats;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.runtime.Upgrade;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.PartitionState;
import dev.roundtrip.runtime.kafka.StateTable;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;

/**
 * Enters the orders that format 1 stored in the {@link OrderIndex}, the newest first. An instance
 * of format 1 may have had the partition in between, so each new owner sweeps again until the
 * upgrade is finished.
 */
final class IndexSweep {
  private static final int FIRST_INDEXED_FORMAT = Formats.FIRST + 1;
  private static final int ORDERS_A_STEP = 50;
  private static final Duration BETWEEN_STEPS = Duration.ofMillis(20);
  private static final String DONE = "index";

  private final Upgrade upgrade;
  private final OrderBook book;
  private final StateTable<Boolean> record;
  private boolean recorded;
  private String reached;
  private Instant lastStep = Instant.EPOCH;

  IndexSweep(PartitionContext partition, OrderBook book) {
    this.upgrade = partition.upgrade();
    this.book = book;
    this.record = partition.table(ErasureSweep.SWEEP_TABLE);
    this.recorded = record.get(DONE).isPresent();
    this.reached = recorded ? Stretch.END : "";
  }

  /** For a partition whose index is whole, unless an instance of format 1 may yet have it. */
  static void spare(PartitionState partition) {
    if (partition.upgrade().finished(FIRST_INDEXED_FORMAT)) {
      partition.table(ErasureSweep.SWEEP_TABLE).putAway(DONE, true);
    }
  }

  /** The place up to which the index has every resting order. */
  String reached() {
    return reached;
  }

  void tick(Instant now) {
    if (recorded || Duration.between(lastStep, now).abs().compareTo(BETWEEN_STEPS) < 0) {
      return;
    }
    lastStep = now;
    if (!reached.equals(Stretch.END)) {
      Stretch next = book.resting(Set.of(Status.values()), reached, ORDERS_A_STEP);
      next.places().stream().map(book::at).forEach(book.index()::update);
      reached = next.through();
    } else if (upgrade.finished(FIRST_INDEXED_FORMAT)) {
      record.putAway(DONE, true);
      recorded = true;
    }
  }
}
