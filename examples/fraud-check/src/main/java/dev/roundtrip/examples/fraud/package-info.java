/** A complete step of a shop's own. */
@NullMarked
package dev.roundtrip.examples.fraud;

import org.jspecify.annotations.NullMarked;
