/** Printing labels, and the carrier's webhook. */
@NullMarked
package dev.roundtrip.api.shipping;

import org.jspecify.annotations.NullMarked;
