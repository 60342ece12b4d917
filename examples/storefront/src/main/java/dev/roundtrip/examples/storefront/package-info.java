/** A small shop to copy. {@code Checkout} holds every call that it makes to Roundtrip. */
@NullMarked
package dev.roundtrip.examples.storefront;

import org.jspecify.annotations.NullMarked;
