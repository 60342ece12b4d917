/** Tries whether an HTTP endpoint keeps the protocol of a step. */
@NullMarked
package dev.roundtrip.runtime.remote.check;

import org.jspecify.annotations.NullMarked;
