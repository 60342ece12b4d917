/** The payment step on Stripe. HTTP and Stripe's words end here. */
@NullMarked
package dev.roundtrip.payment.provider;

import org.jspecify.annotations.NullMarked;
