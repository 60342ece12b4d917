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
 */
public record Count(String warehouse, String sku, @Nullable Long onHand) {
  public StockCount body() {
    return onHand == null ? StockCount.UNTRACKED : StockCount.of(onHand);
  }

  /** The call that sets the stock to this count. */
  public Call<StockView> call() {
    return callExpecting(null);
  }

  /** As {@link #call}, but refused unless that many are on hand, if a number is given. */
  public Call<StockView> callExpecting(@Nullable Long expected) {
    return StockApi.SET.with(body().expecting(expected), sku).where(StockApi.WAREHOUSE, warehouse);
  }
}
