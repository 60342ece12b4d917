/** Labels to print, and the routes that play the carrier's staff. */
@NullMarked
package dev.roundtrip.sandbox.label;

import org.jspecify.annotations.NullMarked;
