/** What people do to a payment: the buyer in a browser or at a till, and the shop's staff. */
@NullMarked
package dev.roundtrip.sandbox.buyer;

import org.jspecify.annotations.NullMarked;
