/** Inventory's part in the order protocol. No I/O, clock, threads or randomness. */
@NullMarked
package dev.roundtrip.inventory.rules;

import org.jspecify.annotations.NullMarked;
