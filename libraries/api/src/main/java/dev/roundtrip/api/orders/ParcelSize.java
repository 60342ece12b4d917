package dev.roundtrip.api.orders;

import dev.roundtrip.api.Range;
import org.jspecify.annotations.Nullable;

/** The packed parcel, when the shop knows it. */
public record ParcelSize(
    @Range(min = 1, max = ParcelSize.MAX) long weightGrams,
    @Range(min = 1, max = ParcelSize.MAX) @Nullable Long lengthMm,
    @Range(min = 1, max = ParcelSize.MAX) @Nullable Long widthMm,
    @Range(min = 1, max = ParcelSize.MAX) @Nullable Long heightMm) {
  static final long MAX = 100_000_000;
}
