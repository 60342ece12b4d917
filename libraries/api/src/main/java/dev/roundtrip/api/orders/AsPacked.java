package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Range;
import org.jspecify.annotations.Nullable;

/** The order as the warehouse knew it. */
public record AsPacked(
    @Range(min = 1, max = Integer.MAX_VALUE)
        @Doc("The order's revision when it was packed. A dispatch without one means 1")
        @Nullable Long revision) {}
