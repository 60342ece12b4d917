package dev.roundtrip.api.stock;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.roundtrip.api.Doc;
import org.jspecify.annotations.Nullable;

/** One SKU's stock, as the routes give it. */
public record StockView(
    String sku,
    String warehouse,
    boolean tracked,
    long onHand,
    @Doc("What can still be sold") long available,
    @Doc("Held for orders that are under way") long confirming,
    @Doc("Held for completed orders, until they are dispatched") long confirmed,
    @Doc("The units that orders hold and the shelf does not have") @JsonProperty("short")
        long shortBy,
    @Doc("Says that a count is not yet wholly in the books") @Nullable String notice) {}
