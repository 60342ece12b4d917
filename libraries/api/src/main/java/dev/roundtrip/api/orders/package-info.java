/** Placing, reading and commanding orders. Money is in ISO 4217 minor units. */
@NullMarked
package dev.roundtrip.api.orders;

import org.jspecify.annotations.NullMarked;
