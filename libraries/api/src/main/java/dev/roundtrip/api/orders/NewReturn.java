package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import dev.roundtrip.api.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Goods that have left, and are to come back. */
public record NewReturn(
    @Id String id,
    @Range(min = 1, max = NewOrder.MAX_LINES) List<Units> lines,
    @Range(min = 0, max = NewOrder.MAX_AMOUNT) @Doc("What to give back on receipt, in minor units")
        long amount,
    @Doc("Whether to buy a return label") @Nullable Boolean label,
    @Doc("Where the label starts. The order's address unless given")
        @Nullable ShippingAddress shippingAddress) {}
