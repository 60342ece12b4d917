/** Inventory's topics and tables. */
@NullMarked
package dev.roundtrip.inventory.kafka;

import org.jspecify.annotations.NullMarked;
