package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import dev.roundtrip.api.Range;
import org.jspecify.annotations.Nullable;

/** So many units of one SKU. */
public record LineItem(
    @Id String sku,
    @Range(min = 1, max = 10_000_000) long quantity,
    @Doc("False for postage and fees, which hold no stock. Otherwise it may be absent")
        @Nullable Boolean goods,
    @Id @Doc("The order's own unless given") @Nullable String warehouse,
    @Doc("For a parcel that crosses a border. The view leaves it out")
        @Nullable CustomsItem customs) {
  public static LineItem of(String sku, long quantity) {
    return new LineItem(sku, quantity, null, null, null);
  }

  public boolean holdsStock() {
    return goods == null || goods;
  }
}
