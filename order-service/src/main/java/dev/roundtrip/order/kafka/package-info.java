/** The order service's topics and tables. */
@NullMarked
package dev.roundtrip.order.kafka;

import org.jspecify.annotations.NullMarked;
