package dev.roundtrip.importer;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.api.stock.StockCount;
import dev.roundtrip.api.stock.StockView;
import org.jspecify.annotations.Nullable;

/**
 * How much of one SKU a warehouse has.
 *
 * @param onHand null if its stock is not tracked
 * @param expected if given, the count is refused unless that many are on hand
 */
public record Count(String warehouse, String sku, @Nullable Long onHand, @Nullable Long expected) {
  public Count(String warehouse, String sku, @Nullable Long onHand) {
    this(warehouse, sku, onHand, null);
  }

  public StockCount body() {
    return (onHand == null ? StockCount.UNTRACKED : StockCount.of(onHand)).expecting(expected);
  }

  /** The call that sets the stock to this count. */
  public Call<StockView> call() {
    return StockApi.SET.with(body(), sku).where(StockApi.WAREHOUSE, warehouse);
  }
}
