/** Trying failures out. */
@NullMarked
package dev.roundtrip.console.sandbox;

import org.jspecify.annotations.NullMarked;
