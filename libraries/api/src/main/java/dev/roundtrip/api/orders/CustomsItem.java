package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Range;
import org.jspecify.annotations.Nullable;

/** What a customs form says of one unit. */
public record CustomsItem(
    String description,
    @Range(min = 0, max = NewOrder.MAX_AMOUNT)
        @Doc("Of one unit, in minor units of the order's currency")
        long value,
    @Range(min = 1, max = ParcelSize.MAX) @Doc("Of one unit") long weightGrams,
    @Doc("An ISO 3166 two-letter code") String originCountry,
    @Nullable String tariffCode) {}
