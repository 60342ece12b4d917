/** The payment step. */
@NullMarked
package dev.roundtrip.payment;

import org.jspecify.annotations.NullMarked;
