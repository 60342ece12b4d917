package dev.roundtrip.inventory.kafka;

import dev.roundtrip.api.stock.StockView;
import dev.roundtrip.avro.StockEvent;
import dev.roundtrip.inventory.rules.Adjustment;
import dev.roundtrip.inventory.rules.DeferredCount;
import dev.roundtrip.inventory.rules.Level;
import dev.roundtrip.inventory.rules.Shelves;
import dev.roundtrip.inventory.rules.StockRules;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.schemas.Topics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.avro.specific.SpecificRecord;

/** The stock of the warehouses on one partition. Every change to a level passes through here. */
public final class Stockroom {
  private static final StoredType<Level> LEVEL_TABLE = StoredType.of("level", Level.class);
  private static final StoredType<WarehouseTotals> WAREHOUSE_TABLE =
      StoredType.of("warehouse", WarehouseTotals.class);
  private static final StoredType<Adjustment> ADJUSTMENT_TABLE =
      StoredType.of("adjustment", Adjustment.class);

  /** Enough for 100,000 SKUs. */
  private static final int LEVELS_IN_MEMORY_BYTES = 18 * 1024 * 1024;

  private static final char SEPARATOR = '\t';

  private final PartitionContext partition;
  private final StateTable<Level> levels;
  private final StateTable<WarehouseTotals> totals;
  private final StateTable<Adjustment> adjustments;
  private final DeferredCounts deferred;

  Stockroom(PartitionContext partition) {
    this.partition = partition;
    this.deferred = new DeferredCounts(partition);
    this.levels = partition.table(LEVEL_TABLE).keeping(LEVELS_IN_MEMORY_BYTES);
    this.totals = partition.table(WAREHOUSE_TABLE);
    this.adjustments = partition.table(ADJUSTMENT_TABLE);
  }

  public Optional<StockView> view(String warehouse, String sku) {
    return levels.get(key(warehouse, sku)).map(level -> viewOf(warehouse, sku, level));
  }

  public List<StockView> list(String warehouse, String prefix, Optional<String> after, int limit) {
    int skuStart = key(warehouse, "").length();
    return levels
        .scan(key(warehouse, prefix), after.map(sku -> key(warehouse, sku)).orElse(null), limit)
        .stream()
        .map(entry -> viewOf(warehouse, entry.getKey().substring(skuStart), entry.getValue()))
        .toList();
  }

  public List<WarehouseTotals> totals() {
    return totals.scan("", null, Integer.MAX_VALUE).stream().map(Map.Entry::getValue).toList();
  }

  /** Sets the units on hand, or with none stops tracking the SKU. */
  public StockView set(String warehouse, String sku, OptionalLong onHand, String by) {
    return apply(warehouse, sku, StockRules.count(stock(warehouse, sku), onHand, by), by);
  }

  /** Changes the units on hand, once for each id on each SKU. */
  public StockView adjust(
      String warehouse, String sku, String id, long change, String reason, String by) {
    Adjustment asked = new Adjustment(sku, change, reason);
    String adjustmentKey = key(key(warehouse, sku), id);
    StockRules.Decision decision =
        StockRules.adjust(stock(warehouse, sku), adjustments.get(adjustmentKey), id, asked, by);
    if (decision instanceof StockRules.Changed) {
      adjustments.putAway(adjustmentKey, asked);
    }
    return apply(warehouse, sku, decision, by);
  }

  /** Books as much of each deferred count as can be, so that no missing unit goes back on sale. */
  void bookDeferredCounts() {
    for (String key : deferred.due()) {
      String warehouse = key.substring(0, key.indexOf(SEPARATOR));
      String sku = key.substring(warehouse.length() + 1);
      String by = deferred.get(key).orElseThrow().by();
      StockRules.Stock stock = stock(warehouse, sku);
      deferred.keep(
          key, new DeferredCount(stock.level().orElseThrow().onHand(), stock.missing(), by));
      if (stock.missing() > 0) {
        set(warehouse, sku, OptionalLong.of(stock.onShelf().onHand()), by);
      }
    }
  }

  private StockRules.Stock stock(String warehouse, String sku) {
    return stock(warehouse, sku, levels.get(key(warehouse, sku)));
  }

  private StockRules.Stock stock(String warehouse, String sku, Optional<Level> level) {
    long missing =
        deferred
            .get(key(warehouse, sku))
            .flatMap(count -> level.map(count::missingFrom))
            .orElse(0L);
    return new StockRules.Stock(level, missing, deferred.mayBeShort());
  }

  private StockView viewOf(String warehouse, String sku, Level booked) {
    StockRules.Stock stock = stock(warehouse, sku, Optional.of(booked));
    Level level = stock.onShelf();
    return new StockView(
        sku,
        warehouse,
        level.tracked(),
        level.onHand(),
        level.available(),
        level.confirming(),
        level.confirmed(),
        level.shortBy(),
        stock.missing() == 0
            ? null
            : "Sales have stopped. Until roundtrip upgrade finish has been run, the events, the totals and the audit show %d on hand, which is what orders hold."
                .formatted(booked.onHand()));
  }

  private StockView apply(String warehouse, String sku, StockRules.Decision decision, String by) {
    if (decision instanceof StockRules.Refused refused) {
      throw new Problem(409, refused.why(), refused.field());
    }
    if (decision instanceof StockRules.Changed changed) {
      announce(warehouse, shelves(warehouse).nextSequence(), sku, changed.level(), changed.event());
      change(warehouse, Map.of(sku, changed.level()));
      deferred.keep(
          key(warehouse, sku), new DeferredCount(changed.level().onHand(), changed.missing(), by));
    }
    return view(warehouse, sku).orElseThrow();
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
    long sequence = sum.sequence() + 1;
    sum = sum.numbered(sequence);
    for (Map.Entry<String, Level> entry : changed.entrySet()) {
      String key = key(warehouse, entry.getKey());
      Optional<Level> before = levels.get(key);
      Level level = entry.getValue();
      levels.put(key, level);
      deferred.levelChanged(key);
      sum = sum.changed(before, level);
      StockRules.availabilityNews(before, level)
          .ifPresent(news -> announce(warehouse, sequence, entry.getKey(), level, news));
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
    return first + SEPARATOR + second;
  }
}
