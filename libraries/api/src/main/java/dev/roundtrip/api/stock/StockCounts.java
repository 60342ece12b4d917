package dev.roundtrip.api.stock;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import dev.roundtrip.api.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts of one warehouse, which are all taken or all refused. */
public record StockCounts(@Range(min = 1, max = StockApi.MAX_COUNTS) List<SkuCount> counts) {
  /** A {@link StockCount} that names its SKU. */
  public record SkuCount(
      @Id String sku,
      @Range(min = 0, max = StockApi.MAX_ON_HAND) @Doc("Needed unless tracked is false")
          @Nullable Long onHand,
      @Doc("False for what never runs out") @Nullable Boolean tracked,
      @Range(min = 0, max = StockApi.MAX_ON_HAND) @Doc(StockCount.EXPECTED)
          @Nullable Long expectedOnHand) {
    public StockCount count() {
      return new StockCount(onHand, tracked, expectedOnHand);
    }
  }
}
