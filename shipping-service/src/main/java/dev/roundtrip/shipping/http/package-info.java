/** Shipping's own routes. */
@NullMarked
package dev.roundtrip.shipping.http;

import org.jspecify.annotations.NullMarked;
