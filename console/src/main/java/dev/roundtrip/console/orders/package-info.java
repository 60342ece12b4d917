/** Finding, reading and freeing orders. */
@NullMarked
package dev.roundtrip.console.orders;

import org.jspecify.annotations.NullMarked;
