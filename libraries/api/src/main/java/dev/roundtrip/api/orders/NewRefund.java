package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import dev.roundtrip.api.Range;
import dev.roundtrip.api.Text;
import org.jspecify.annotations.Nullable;

/** Money to give back, with no goods. */
public record NewRefund(
    @Id String id,
    @Range(min = 1, max = NewOrder.MAX_AMOUNT) @Doc("In minor units") long amount,
    @Text(max = 1000) @Doc("Erased with the order's details") @Nullable String reason) {}
