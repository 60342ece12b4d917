/** Watching and pausing payment, shipping and added steps. */
@NullMarked
package dev.roundtrip.api.steps;

import org.jspecify.annotations.NullMarked;
