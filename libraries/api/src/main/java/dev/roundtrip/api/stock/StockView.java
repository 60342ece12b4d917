package dev.roundtrip.api.stock;

import dev.roundtrip.api.Doc;

/** One SKU's stock, as the routes give it. */
public record StockView(
    String sku,
    String warehouse,
    boolean tracked,
    long onHand,
    @Doc("What can still be sold") long available,
    @Doc("Held for orders that are under way") long confirming,
    @Doc("Held for completed orders, until they are dispatched") long confirmed) {}
