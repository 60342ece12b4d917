package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Range;
import dev.roundtrip.api.Text;
import org.jspecify.annotations.Nullable;

/** All that is left of an order is leaving. */
public record Dispatch(
    @Range(min = 1, max = Integer.MAX_VALUE)
        @Doc("The order's revision when it was packed. A dispatch without one means 1")
        @Nullable Long revision,
    @Text(max = 40) @Doc("With trackingCode, the shop's own label on what is unpacked")
        @Nullable String carrier,
    @Text(max = 64) @Nullable String trackingCode) {
  public static final Dispatch AS_PLACED = new Dispatch(null, null, null);
}
