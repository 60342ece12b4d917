package dev.roundtrip.inventory.rules;

/** A change to one SKU's units on hand. It is kept once made, so that its id is used once. */
public record Adjustment(String sku, long change, String reason) {}
