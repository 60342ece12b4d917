/** Reads a payment provider's own list of charges. */
@NullMarked
package dev.roundtrip.audit.provider;

import org.jspecify.annotations.NullMarked;
