package dev.roundtrip.inventory.kafka;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.avro.StockAdjusted;
import dev.roundtrip.avro.StockEvent;
import dev.roundtrip.avro.StockSet;
import dev.roundtrip.inventory.rules.Adjustment;
import dev.roundtrip.inventory.rules.HoldReplay.Moved;
import dev.roundtrip.inventory.rules.Level;
import dev.roundtrip.inventory.rules.Shelves;
import dev.roundtrip.runtime.kafka.DerivedPartition;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Derives the stock of one partition's warehouses. A warehouse's changes are spread over two topics
 * and every partition, so one that comes before its turn waits on disk.
 */
final class StockDeriver {
  /** What a count or an adjustment left on hand. */
  record Counted(String sku, boolean tracked, long onHand) {}

  /** One numbered change: either units that moved for an order, or a count. */
  record Change(
      String warehouse, long sequence, @Nullable Moved moved, @Nullable Counted counted) {}

  /** A sequence in a key is added to this, so that all have as many digits. */
  private static final long SORTABLE = 1_000_000_000_000_000_000L;

  private final DerivedPartition partition;
  private final Levels levels;
  private final StateTable<Adjustment> adjustments;
  private final StateTable<Adjustment> askedAdjustments;
  private final StateTable<Change> early;
  private long waiting;

  StockDeriver(DerivedPartition partition, Shortages shortages) {
    this.partition = partition;
    this.levels = new Levels(partition, shortages);
    this.adjustments = partition.table(Stockroom.ADJUSTMENT_TABLE);
    this.askedAdjustments = partition.memos(Stockroom.ADJUSTMENT_TABLE);
    this.early = partition.scratch("early", Change.class);
    recall(Stockroom.CHECKED_COUNT_TABLE);
    recall(DeferredCounts.DEFERRED_TABLE);
  }

  private <V> void recall(StoredType<V> type) {
    StateTable<V> table = partition.table(type);
    partition
        .memos(type)
        .forEach(
            (key, value) -> {
              if (partition.owns(Stockroom.warehouseIn(key))) {
                table.putAway(key, value);
              }
            });
  }

  Shelves shelves(String warehouse) {
    return levels.shelves(warehouse);
  }

  void moved(String warehouse, Moved moved) {
    inTurn(new Change(warehouse, moved.sequence(), moved, null));
  }

  void counted(StockEvent event) {
    String warehouse = event.getWarehouse();
    if (event.getEvent() instanceof StockAdjusted made) {
      String key = Stockroom.key(Stockroom.key(warehouse, event.getSku()), made.getId());
      adjustments.putAway(
          key,
          askedAdjustments
              .get(key)
              .orElse(new Adjustment(event.getSku(), made.getChange(), made.getReason())));
    } else if (!(event.getEvent() instanceof StockSet)) {
      return;
    }
    inTurn(
        new Change(
            warehouse,
            event.getSequence(),
            null,
            new Counted(event.getSku(), event.getTracked(), event.getOnHand())));
  }

  private void inTurn(Change change) {
    String warehouse = change.warehouse();
    long due = shelves(warehouse).nextSequence();
    if (change.sequence() > due) {
      early.putAway(keyOf(warehouse, change.sequence()), change);
      waiting++;
    } else if (change.sequence() == due) {
      make(change);
      while (waiting > 0 && makeIfWaiting(keyOf(warehouse, due + 1))) {
        due++;
      }
    }
  }

  private boolean makeIfWaiting(String key) {
    Optional<Change> next = early.get(key);
    if (next.isPresent()) {
      early.delete(key);
      waiting--;
      make(next.get());
    }
    return next.isPresent();
  }

  /** Makes the changes that have waited in vain, since the orders have them. */
  void finish() {
    early.forEach(
        (key, change) -> {
          long due = shelves(change.warehouse()).nextSequence();
          if (change.sequence() > due) {
            partition.warn(
                "The record lacks change %d of the warehouse %s. Count its stock again."
                    .formatted(due, change.warehouse()));
          }
          make(change);
        });
  }

  private void make(Change change) {
    String warehouse = change.warehouse();
    Moved moved = change.moved();
    Map<String, Level> changed;
    if (moved != null) {
      changed = moved.movement().of(moved.lines(), sku -> levelOf(warehouse, sku));
    } else {
      Counted counted = requireNonNull(change.counted());
      changed =
          Map.of(
              counted.sku(),
              counted.tracked()
                  ? levelOf(warehouse, counted.sku()).withOnHand(counted.onHand())
                  : Level.UNTRACKED);
    }
    levels.change(warehouse, change.sequence(), changed, (sku, before, after) -> {});
  }

  private Level levelOf(String warehouse, String sku) {
    return levels.get(warehouse, sku).orElse(Level.NONE);
  }

  private static String keyOf(String warehouse, long sequence) {
    return Stockroom.key(warehouse, Long.toString(SORTABLE + sequence));
  }
}
