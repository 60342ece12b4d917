/** A step's part in the order protocol. No I/O, clock, threads or randomness. */
@NullMarked
package dev.roundtrip.runtime.step.rules;

import org.jspecify.annotations.NullMarked;
