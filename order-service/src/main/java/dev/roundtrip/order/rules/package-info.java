/** What an order's events add up to. No I/O, clock, threads or randomness. */
@NullMarked
package dev.roundtrip.order.rules;

import org.jspecify.annotations.NullMarked;
