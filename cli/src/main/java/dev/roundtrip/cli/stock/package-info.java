/** The stock commands. */
@NullMarked
package dev.roundtrip.cli.stock;

import org.jspecify.annotations.NullMarked;
