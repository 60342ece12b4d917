/** The orders commands. */
@NullMarked
package dev.roundtrip.cli.orders;

import org.jspecify.annotations.NullMarked;
