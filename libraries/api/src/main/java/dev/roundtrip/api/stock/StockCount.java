package dev.roundtrip.api.stock;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Range;
import org.jspecify.annotations.Nullable;

/** What a warehouse has of a SKU. */
public record StockCount(
    @Range(min = 0, max = StockApi.MAX_ON_HAND) @Doc("Needed unless tracked is false")
        @Nullable Long onHand,
    @Doc("False for what never runs out") @Nullable Boolean tracked,
    @Range(min = 0, max = StockApi.MAX_ON_HAND) @Doc(StockCount.EXPECTED)
        @Nullable Long expectedOnHand) {
  static final String EXPECTED =
      "The count is refused unless this is what is on hand. A new SKU has 0";
  public static final StockCount UNTRACKED = new StockCount(null, false, null);

  public static StockCount of(long onHand) {
    return new StockCount(onHand, null, null);
  }

  public StockCount expecting(@Nullable Long expected) {
    return new StockCount(onHand, tracked, expected);
  }

  public StockCounts.SkuCount named(String sku) {
    return new StockCounts.SkuCount(sku, onHand, tracked, expectedOnHand);
  }
}
