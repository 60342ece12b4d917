/** A step with an outside effect: what its author supplies, and the one mechanism that runs it. */
@NullMarked
package dev.roundtrip.runtime.step;

import org.jspecify.annotations.NullMarked;
