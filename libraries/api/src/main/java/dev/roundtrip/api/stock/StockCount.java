package dev.roundtrip.api.stock;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Range;
import org.jspecify.annotations.Nullable;

/** What a warehouse has of a SKU. */
public record StockCount(
    @Range(min = 0, max = StockApi.MAX_ON_HAND) @Doc("Needed unless tracked is false")
        @Nullable Long onHand,
    @Doc("False for what never runs out") @Nullable Boolean tracked) {
  public static final StockCount UNTRACKED = new StockCount(null, false);

  public static StockCount of(long onHand) {
    return new StockCount(onHand, null);
  }
}
