/** Counting answers and tokens, and turning them into money. */
@NullMarked
package dev.roundtrip.qa.costs;

import org.jspecify.annotations.NullMarked;
