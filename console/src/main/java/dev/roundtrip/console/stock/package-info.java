/** Reading and adjusting stock. */
@NullMarked
package dev.roundtrip.console.stock;

import org.jspecify.annotations.NullMarked;
