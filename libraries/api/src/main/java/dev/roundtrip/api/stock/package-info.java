/** Counting and reading stock. */
@NullMarked
package dev.roundtrip.api.stock;

import org.jspecify.annotations.NullMarked;
