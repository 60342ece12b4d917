package dev.roundtrip.api.orders;

import dev.roundtrip.api.Id;

/** A new address for all that has not left. */
public record AddressChange(@Id String id, ShippingAddress shippingAddress) {}
