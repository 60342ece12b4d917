/** The part of Stripe's API that takes and returns money, on the sandbox's bank. */
@NullMarked
package dev.roundtrip.sandbox.stripe;

import org.jspecify.annotations.NullMarked;
