package dev.roundtrip.inventory.kafka;

import dev.roundtrip.avro.BackInStock;
import dev.roundtrip.avro.SoldOut;
import dev.roundtrip.avro.StockAdjusted;
import dev.roundtrip.avro.StockEvent;
import dev.roundtrip.avro.StockSet;
import dev.roundtrip.inventory.rules.Level;
import dev.roundtrip.inventory.rules.Shelves;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.schemas.Topics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.avro.specific.SpecificRecord;

/** The stock of the warehouses on one partition. Every change to a level passes through here. */
public final class Stockroom {
  /** Enough for 100,000 SKUs. */
  private static final int LEVELS_IN_MEMORY_BYTES = 18 * 1024 * 1024;

  /** What an adjustment did, kept so that its id is used once. */
  record Adjustment(String sku, long change, String reason) {}

  private final PartitionContext partition;
  private final StateTable<Level> levels;
  private final StateTable<WarehouseTotals> totals;
  private final StateTable<Adjustment> adjustments;

  Stockroom(PartitionContext partition) {
    this.partition = partition;
    this.levels = partition.table("level", Level.class).keeping(LEVELS_IN_MEMORY_BYTES);
    this.totals = partition.table("warehouse", WarehouseTotals.class);
    this.adjustments = partition.table("adjustment", Adjustment.class);
  }

  public Optional<StockView> view(String warehouse, String sku) {
    return levels.get(key(warehouse, sku)).map(level -> StockView.of(warehouse, sku, level));
  }

  public List<StockView> list(String warehouse, String prefix, Optional<String> after, int limit) {
    int skuStart = key(warehouse, "").length();
    return levels
        .scan(key(warehouse, prefix), after.map(sku -> key(warehouse, sku)).orElse(null), limit)
        .stream()
        .map(entry -> StockView.of(warehouse, entry.getKey().substring(skuStart), entry.getValue()))
        .toList();
  }

  public List<WarehouseTotals> totals() {
    return totals.scan("", null, Integer.MAX_VALUE).stream().map(Map.Entry::getValue).toList();
  }

  /** Sets the units on hand, or with none stops tracking the SKU. */
  public StockView set(String warehouse, String sku, OptionalLong onHand, String by) {
    Optional<Level> before = levels.get(key(warehouse, sku));
    Level old = before.orElse(Level.NONE);
    requireCovered(old, onHand.orElse(0), onHand.isPresent() ? "onHand" : "tracked");
    Level level = onHand.isPresent() ? old.withOnHand(onHand.getAsLong()) : Level.UNTRACKED;
    if (!before.equals(Optional.of(level))) {
      count(warehouse, sku, level, new StockSet(level.onHand() - old.onHand(), by));
    }
    return StockView.of(warehouse, sku, level);
  }

  /** Changes the units on hand, once for each id on each SKU. */
  public StockView adjust(
      String warehouse, String sku, String id, long change, String reason, String by) {
    Level old = levels.get(key(warehouse, sku)).orElse(Level.NONE);
    Adjustment asked = new Adjustment(sku, change, reason);
    String adjustmentKey = key(key(warehouse, sku), id);
    Optional<Adjustment> made = adjustments.get(adjustmentKey);
    if (made.isPresent()) {
      if (!made.get().equals(asked)) {
        throw new Problem(409, "This id was used for another adjustment of the SKU.", "id");
      }
      return StockView.of(warehouse, sku, old);
    }
    if (!old.tracked()) {
      throw new Problem(409, "This SKU's stock is not tracked. Set onHand to track it.");
    }
    requireCovered(old, old.onHand() + change, "change");
    Level level = old.withOnHand(old.onHand() + change);
    adjustments.putAway(adjustmentKey, asked);
    count(warehouse, sku, level, new StockAdjusted(id, change, reason, by));
    return StockView.of(warehouse, sku, level);
  }

  private static void requireCovered(Level level, long onHand, String field) {
    if (onHand < level.held()) {
      throw new Problem(
          409,
          "That would leave %d on hand, and orders hold %d. Nothing was changed."
              .formatted(onHand, level.held()),
          field);
    }
    if (onHand > Level.MAX_ON_HAND) {
      throw new Problem(
          409,
          "That would leave more than %d on hand. Nothing was changed."
              .formatted(Level.MAX_ON_HAND),
          field);
    }
  }

  private void count(String warehouse, String sku, Level level, SpecificRecord event) {
    announce(warehouse, shelves(warehouse).nextSequence(), sku, level, event);
    change(warehouse, Map.of(sku, level));
  }

  Shelves shelves(String warehouse) {
    return new Shelves() {
      @Override
      public Optional<Level> level(String sku) {
        return levels.get(key(warehouse, sku));
      }

      @Override
      public long nextSequence() {
        return totalsOf(warehouse).sequence() + 1;
      }
    };
  }

  /** Makes one numbered change to a warehouse. */
  void change(String warehouse, Map<String, Level> changed) {
    WarehouseTotals sum = totalsOf(warehouse);
    sum = sum.numbered(sum.sequence() + 1);
    for (Map.Entry<String, Level> entry : changed.entrySet()) {
      String key = key(warehouse, entry.getKey());
      Optional<Level> before = levels.get(key);
      Level level = entry.getValue();
      levels.put(key, level);
      sum = sum.changed(before, level);
      if (before.isPresent() && before.get().inStock() != level.inStock()) {
        announce(
            warehouse,
            sum.sequence(),
            entry.getKey(),
            level,
            level.inStock() ? new BackInStock() : new SoldOut());
      }
    }
    totals.put(warehouse, sum);
  }

  private void announce(
      String warehouse, long sequence, String sku, Level level, SpecificRecord event) {
    partition.publish(
        Topics.STOCK,
        warehouse,
        new StockEvent(
            warehouse,
            sequence,
            partition.now(),
            event.getSchema().getName(),
            sku,
            level.tracked(),
            level.onHand(),
            level.available(),
            event));
  }

  private WarehouseTotals totalsOf(String warehouse) {
    return totals.get(warehouse).orElseGet(() -> WarehouseTotals.empty(warehouse));
  }

  /** No id holds a control character, so the parts cannot run into each other. */
  private static String key(String first, String second) {
    return first + '\t' + second;
  }
}
