package dev.roundtrip.api.stock;

import dev.roundtrip.api.Id;
import dev.roundtrip.api.Range;
import dev.roundtrip.api.Text;

/** A change to what is on hand, which takes effect once for its id. */
public record StockAdjustment(
    @Id String id,
    @Range(min = -StockApi.MAX_ON_HAND, max = StockApi.MAX_ON_HAND) long change,
    @Text(max = 500) String reason) {}
