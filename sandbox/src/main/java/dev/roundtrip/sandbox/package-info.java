/** Providers that keep their own books and fail on request. */
@NullMarked
package dev.roundtrip.sandbox;

import org.jspecify.annotations.NullMarked;
