package dev.roundtrip.api.stock;

import dev.roundtrip.api.Operation;
import dev.roundtrip.api.Parameter;

/** The inventory service's operations. */
public final class StockApi {
  public static final long MAX_ON_HAND = 1_000_000_000_000L;
  public static final int MAX_COUNTS = 10_000;
  public static final Parameter WAREHOUSE = Parameter.text("warehouse", "main unless given");

  public static final Operation<Void, StockView> READ =
      Operation.get("readStock", "/stock/{sku}", "Read a SKU's stock", StockView.class)
          .taking(WAREHOUSE);
  public static final Operation<StockCount, StockView> SET =
      Operation.put(
              "setStock",
              "/stock/{sku}",
              "Set what is on hand, or stop tracking a SKU",
              StockCount.class,
              StockView.class)
          .taking(WAREHOUSE);
  public static final Operation<StockCounts, CountsTaken> SET_MANY =
      Operation.post(
              "setManyStocks",
              "/stock",
              "Take many counts, all or none",
              StockCounts.class,
              CountsTaken.class)
          .taking(WAREHOUSE);
  public static final Operation<StockAdjustment, StockView> ADJUST =
      Operation.post(
              "adjustStock",
              "/stock/{sku}/adjustments",
              "Raise or lower what is on hand, once for each id",
              StockAdjustment.class,
              StockView.class)
          .taking(WAREHOUSE);
  public static final Operation<Void, StockPage> LIST =
      Operation.get("listStock", "/stock", "List stock by SKU", StockPage.class)
          .taking(WAREHOUSE, Parameter.PREFIX, Parameter.LIMIT, Parameter.AFTER);
  public static final Operation<Void, StockTotals> TOTALS =
      Operation.get(
          "readStockTotals", "/status/stock", "Each warehouse's totals", StockTotals.class);

  private StockApi() {}
}
