package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import dev.roundtrip.api.Range;
import org.jspecify.annotations.Nullable;

/** So many units of one of an order's SKUs. */
public record Units(
    @Id String sku,
    @Range(min = 1, max = 10_000_000) long quantity,
    @Id @Doc("Needed only if the order has the SKU in several warehouses")
        @Nullable String warehouse) {
  public static Units of(String sku, long quantity) {
    return new Units(sku, quantity, null);
  }
}
