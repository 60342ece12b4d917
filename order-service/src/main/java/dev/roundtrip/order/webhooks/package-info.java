/** Tells the shop's other systems how orders end, by the Standard Webhooks scheme. */
@NullMarked
package dev.roundtrip.order.webhooks;

import org.jspecify.annotations.NullMarked;
