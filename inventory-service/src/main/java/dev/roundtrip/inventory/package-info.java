/** Stock and holds. */
@NullMarked
package dev.roundtrip.inventory;

import org.jspecify.annotations.NullMarked;
