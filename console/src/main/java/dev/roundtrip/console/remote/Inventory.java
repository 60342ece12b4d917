package dev.roundtrip.console.remote;

import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.stock.StockAdjustment;
import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.api.stock.StockCount;
import dev.roundtrip.api.stock.StockPage;
import dev.roundtrip.api.stock.StockTotals;
import dev.roundtrip.api.stock.StockView;

/** The inventory service. */
public final class Inventory {
  private final Remote remote;

  Inventory(Remote remote) {
    this.remote = remote;
  }

  public Fetch<StockTotals> totals() {
    return remote.fetch(StockApi.TOTALS.of());
  }

  public Fetch<StockPage> list(String warehouse, String prefix, String after, int limit) {
    return remote.fetch(
        StockApi.LIST
            .of()
            .where(StockApi.WAREHOUSE, warehouse)
            .where(Parameter.PREFIX, prefix)
            .where(Parameter.AFTER, after)
            .where(Parameter.LIMIT, limit));
  }

  public Fetch<StockView> level(String warehouse, String sku) {
    return remote.fetch(StockApi.READ.of(sku).where(StockApi.WAREHOUSE, warehouse));
  }

  /** Is refused unless {@code expected} is still what is on hand. */
  public StockView count(String warehouse, String sku, long onHand, long expected) {
    return remote
        .fetch(
            StockApi.SET
                .with(StockCount.of(onHand).expecting(expected), sku)
                .where(StockApi.WAREHOUSE, warehouse))
        .get();
  }

  /** Takes effect once for each id. */
  public StockView adjust(String warehouse, String sku, String id, long change, String reason) {
    return remote
        .fetch(
            StockApi.ADJUST
                .with(new StockAdjustment(id, change, reason), sku)
                .where(StockApi.WAREHOUSE, warehouse))
        .get();
  }
}
