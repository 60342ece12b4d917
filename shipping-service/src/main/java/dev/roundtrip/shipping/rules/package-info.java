/** What shipping calls its events. */
@NullMarked
package dev.roundtrip.shipping.rules;

import org.jspecify.annotations.NullMarked;
