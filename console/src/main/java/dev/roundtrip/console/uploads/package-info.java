/** Files of stock and products, which are shown before they change anything. */
@NullMarked
package dev.roundtrip.console.uploads;

import org.jspecify.annotations.NullMarked;
