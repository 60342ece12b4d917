package dev.roundtrip.inventory.rules;

/**
 * A count that said what it expected to replace. A SKU's last one is kept, because its repeat would
 * otherwise look stale.
 */
public record CheckedCount(long expectedOnHand, long onHand) {}
