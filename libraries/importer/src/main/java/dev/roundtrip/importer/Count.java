package dev.roundtrip.importer;

import org.jspecify.annotations.Nullable;

/**
 * How much of one SKU a warehouse has.
 *
 * @param onHand null if its stock is not tracked
 */
public record Count(String warehouse, String sku, @Nullable Long onHand) {}
