package dev.roundtrip.inventory.kafka;

import dev.roundtrip.inventory.rules.Level;
import dev.roundtrip.inventory.rules.Shelves;
import dev.roundtrip.runtime.kafka.Keys;
import dev.roundtrip.runtime.kafka.PartitionState;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The levels of the warehouses on one partition, with their totals and shortages. */
final class Levels {
  private static final StoredType<Level> LEVEL_TABLE = StoredType.of("level", Level.class);
  private static final StoredType<WarehouseTotals> WAREHOUSE_TABLE =
      StoredType.of("warehouse", WarehouseTotals.class);

  /** Enough for 100,000 SKUs. */
  private static final int LEVELS_IN_MEMORY_BYTES = 18 * 1024 * 1024;

  /** Hears of each level in a change. */
  interface Listener {
    void changed(String sku, Optional<Level> before, Level after);
  }

  private final StateTable<Level> levels;
  private final StateTable<WarehouseTotals> totals;
  private final Shortages shortages;

  Levels(PartitionState partition, Shortages shortages) {
    this.levels = partition.table(LEVEL_TABLE).keeping(LEVELS_IN_MEMORY_BYTES);
    this.totals = partition.table(WAREHOUSE_TABLE);
    this.shortages = shortages;
  }

  Optional<Level> get(String warehouse, String sku) {
    return levels.get(Stockroom.key(warehouse, sku));
  }

  /**
   * Reads the levels of these SKUs, until one is changed. The store is slow to say that it lacks a
   * key, and in a first import it lacks them all. So one look finds the first level after the
   * lowest SKU, and those in between are known to be new.
   */
  Function<String, Optional<Level>> readerOf(String warehouse, List<String> skus) {
    String lowest = Collections.min(skus, Keys.ORDER);
    Optional<String> nextKnown =
        levels.scan("", Stockroom.key(warehouse, lowest), 1).stream()
            .findAny()
            .map(Map.Entry::getKey);
    return sku -> {
      String key = Stockroom.key(warehouse, sku);
      boolean mayBeKnown =
          sku.equals(lowest)
              || nextKnown.filter(next -> Keys.ORDER.compare(next, key) <= 0).isPresent();
      return mayBeKnown ? levels.get(key) : Optional.empty();
    };
  }

  /** By their keys, which start with their warehouse. */
  List<Map.Entry<String, Level>> scan(String start, @Nullable String after, int limit) {
    return levels.scan(start, after, limit);
  }

  List<WarehouseTotals> totals() {
    return totals.scan("", null, Integer.MAX_VALUE).stream().map(Map.Entry::getValue).toList();
  }

  Shelves shelves(String warehouse) {
    return new Shelves() {
      @Override
      public Optional<Level> level(String sku) {
        return get(warehouse, sku);
      }

      @Override
      public long nextSequence() {
        return totalsOf(warehouse).sequence() + 1;
      }
    };
  }

  /** Makes one numbered change to a warehouse. */
  void change(String warehouse, long sequence, Map<String, Level> changed, Listener listener) {
    change(warehouse, sequence, sku -> get(warehouse, sku), changed, listener);
  }

  /** The same, for a caller who has just read the levels. A new SKU's is never in memory. */
  void change(
      String warehouse,
      long sequence,
      Function<String, Optional<Level>> current,
      Map<String, Level> changed,
      Listener listener) {
    WarehouseTotals sum = totalsOf(warehouse).numbered(sequence);
    for (Map.Entry<String, Level> entry : changed.entrySet()) {
      Optional<Level> before = current.apply(entry.getKey());
      Level level = entry.getValue();
      levels.put(Stockroom.key(warehouse, entry.getKey()), level);
      shortages.levelChanged(warehouse, before.orElse(Level.NONE), level);
      sum = sum.changed(before, level);
      listener.changed(entry.getKey(), before, level);
    }
    totals.put(warehouse, sum);
  }

  private WarehouseTotals totalsOf(String warehouse) {
    return totals.get(warehouse).orElseGet(() -> WarehouseTotals.empty(warehouse));
  }
}
