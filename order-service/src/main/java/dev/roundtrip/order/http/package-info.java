/** The order routes. */
@NullMarked
package dev.roundtrip.order.http;

import org.jspecify.annotations.NullMarked;
