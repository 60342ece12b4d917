/** What payment calls its events. */
@NullMarked
package dev.roundtrip.payment.rules;

import org.jspecify.annotations.NullMarked;
