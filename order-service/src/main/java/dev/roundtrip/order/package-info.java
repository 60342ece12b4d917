/** Takes orders and commands, and reports on each order. */
@NullMarked
package dev.roundtrip.order;

import org.jspecify.annotations.NullMarked;
