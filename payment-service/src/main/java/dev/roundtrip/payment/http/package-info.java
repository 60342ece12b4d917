/** Payment's own routes. */
@NullMarked
package dev.roundtrip.payment.http;

import org.jspecify.annotations.NullMarked;
