/** The first screen. */
@NullMarked
package dev.roundtrip.console.overview;

import org.jspecify.annotations.NullMarked;
