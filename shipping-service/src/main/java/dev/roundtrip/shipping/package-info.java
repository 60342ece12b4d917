/** The shipping step. */
@NullMarked
package dev.roundtrip.shipping;

import org.jspecify.annotations.NullMarked;
