package dev.roundtrip.inventory.kafka;

import dev.roundtrip.api.stock.CountsTaken;
import dev.roundtrip.api.stock.StockCount;
import dev.roundtrip.api.stock.StockCounts.SkuCount;
import dev.roundtrip.api.stock.StockView;
import dev.roundtrip.avro.StockAdjusted;
import dev.roundtrip.avro.StockEvent;
import dev.roundtrip.inventory.rules.Adjustment;
import dev.roundtrip.inventory.rules.CheckedCount;
import dev.roundtrip.inventory.rules.DeferredCount;
import dev.roundtrip.inventory.rules.Level;
import dev.roundtrip.inventory.rules.Shelves;
import dev.roundtrip.inventory.rules.StockRules;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.kafka.Memos;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.schemas.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.avro.specific.SpecificRecord;

/** The stock of the warehouses on one partition. Every change to a level passes through here. */
public final class Stockroom {
  static final StoredType<Adjustment> ADJUSTMENT_TABLE =
      StoredType.of("adjustment", Adjustment.class);
  static final StoredType<CheckedCount> CHECKED_COUNT_TABLE =
      StoredType.of("checked-count", CheckedCount.class);

  private static final char SEPARATOR = '\t';

  /** A decision, and the level on which it was made. */
  private record Decided(Optional<Level> before, StockRules.Decision decision) {}

  private final PartitionContext partition;
  private final Levels levels;
  private final StateTable<Adjustment> adjustments;
  private final StateTable<CheckedCount> checkedCounts;
  private final DeferredCounts deferred;
  private final Memos<Adjustment> askedAdjustments;
  private final Memos<CheckedCount> checkedCountMemos;

  Stockroom(PartitionContext partition, Shortages shortages) {
    this.partition = partition;
    this.deferred = new DeferredCounts(partition);
    this.levels = new Levels(partition, shortages);
    this.adjustments = partition.table(ADJUSTMENT_TABLE);
    this.checkedCounts = partition.table(CHECKED_COUNT_TABLE);
    this.askedAdjustments = partition.memos(ADJUSTMENT_TABLE);
    this.checkedCountMemos = partition.memos(CHECKED_COUNT_TABLE);
  }

  public Optional<StockView> view(String warehouse, String sku) {
    return levels.get(warehouse, sku).map(level -> viewOf(warehouse, sku, level));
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
    return levels.totals();
  }

  /** Sets the units on hand, or with none stops tracking the SKU. */
  public StockView set(String warehouse, String sku, StockCount count, String by) {
    Decided decided = decide(warehouse, sku, levels.get(warehouse, sku), count, by);
    return take(warehouse, sku, count, decided, by);
  }

  /** Takes all of the counts or none. Each is of another SKU. */
  public CountsTaken setAll(String warehouse, List<SkuCount> counts, String by) {
    List<Decided> decisions = new ArrayList<>(counts.size());
    var levelOf = levels.readerOf(warehouse, counts.stream().map(SkuCount::sku).toList());
    for (SkuCount each : counts) {
      Decided decided = decide(warehouse, each.sku(), levelOf.apply(each.sku()), each.count(), by);
      if (decided.decision() instanceof StockRules.Refused refused) {
        throw new Problem(
            409,
            "No count was taken, because of %s. %s".formatted(each.sku(), refused.why()),
            "counts[%d].%s".formatted(decisions.size(), refused.field()));
      }
      decisions.add(decided);
    }
    List<StockView> leftShort = new ArrayList<>();
    for (int at = 0; at < counts.size(); at++) {
      SkuCount each = counts.get(at);
      StockView view = take(warehouse, each.sku(), each.count(), decisions.get(at), by);
      if (view.shortBy() > 0) {
        leftShort.add(view);
      }
    }
    return new CountsTaken(warehouse, counts.size(), leftShort);
  }

  private Decided decide(
      String warehouse, String sku, Optional<Level> level, StockCount count, String by) {
    StockRules.Stock stock = stock(warehouse, sku, level);
    OptionalLong onHand =
        count.onHand() == null ? OptionalLong.empty() : OptionalLong.of(count.onHand());
    return new Decided(
        stock.level(),
        count.expectedOnHand() == null
            ? StockRules.count(stock, onHand, by)
            : StockRules.countIfExpected(
                stock, count.expectedOnHand(), onHand, checkedCounts.get(key(warehouse, sku)), by));
  }

  private StockView take(
      String warehouse, String sku, StockCount count, Decided decided, String by) {
    if (decided.decision() instanceof StockRules.Changed
        && count.expectedOnHand() != null
        && count.onHand() != null) {
      CheckedCount checked = new CheckedCount(count.expectedOnHand(), count.onHand());
      checkedCounts.putAway(key(warehouse, sku), checked);
      checkedCountMemos.put(key(warehouse, sku), checked);
    }
    return apply(warehouse, sku, decided, by);
  }

  /** Changes the units on hand, once for each id on each SKU. */
  public StockView adjust(
      String warehouse, String sku, String id, long change, String reason, String by) {
    Adjustment asked = new Adjustment(sku, change, reason);
    String adjustmentKey = key(key(warehouse, sku), id);
    StockRules.Stock stock = stock(warehouse, sku);
    StockRules.Decision decision =
        StockRules.adjust(stock, adjustments.get(adjustmentKey), id, asked, by);
    if (decision instanceof StockRules.Changed changed) {
      adjustments.putAway(adjustmentKey, asked);
      // The event has what was booked, which a deferred count makes differ from what was asked.
      if (changed.event() instanceof StockAdjusted booked && booked.getChange() != change) {
        askedAdjustments.put(adjustmentKey, asked);
      }
    }
    return apply(warehouse, sku, new Decided(stock.level(), decision), by);
  }

  /** Books as much of each deferred count as can be, so that no missing unit goes back on sale. */
  void bookDeferredCounts() {
    for (String key : deferred.due()) {
      String warehouse = warehouseIn(key);
      String sku = key.substring(warehouse.length() + 1);
      String by = deferred.get(key).orElseThrow().by();
      StockRules.Stock stock = stock(warehouse, sku);
      deferred.keep(
          key, new DeferredCount(stock.level().orElseThrow().onHand(), stock.missing(), by));
      if (stock.missing() > 0) {
        set(warehouse, sku, StockCount.of(stock.onShelf().onHand()), by);
      }
    }
  }

  private StockRules.Stock stock(String warehouse, String sku) {
    return stock(warehouse, sku, levels.get(warehouse, sku));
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

  private StockView apply(String warehouse, String sku, Decided decided, String by) {
    if (decided.decision() instanceof StockRules.Refused refused) {
      throw new Problem(409, refused.why(), refused.field());
    }
    if (decided.decision() instanceof StockRules.Changed changed) {
      Level level = changed.level();
      long sequence = shelves(warehouse).nextSequence();
      announce(warehouse, sequence, sku, level, changed.event());
      levels.change(
          warehouse,
          sequence,
          same -> decided.before(),
          Map.of(sku, level),
          listener(warehouse, sequence));
      deferred.keep(key(warehouse, sku), new DeferredCount(level.onHand(), changed.missing(), by));
      return viewOf(warehouse, sku, level);
    }
    return viewOf(warehouse, sku, decided.before().orElseThrow());
  }

  Shelves shelves(String warehouse) {
    return levels.shelves(warehouse);
  }

  /** Makes the warehouse's next numbered change. */
  void change(String warehouse, Map<String, Level> changed) {
    long sequence = shelves(warehouse).nextSequence();
    levels.change(warehouse, sequence, changed, listener(warehouse, sequence));
  }

  private Levels.Listener listener(String warehouse, long sequence) {
    return (sku, before, level) -> {
      deferred.levelChanged(key(warehouse, sku));
      StockRules.availabilityNews(before, level)
          .ifPresent(news -> announce(warehouse, sequence, sku, level, news));
    };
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

  static String warehouseIn(String key) {
    return key.substring(0, key.indexOf(SEPARATOR));
  }

  /** No id holds a control character, so the parts cannot run into each other. */
  static String key(String first, String second) {
    return first + SEPARATOR + second;
  }
}
