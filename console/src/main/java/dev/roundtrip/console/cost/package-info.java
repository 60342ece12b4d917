/** What answers cost. */
@NullMarked
package dev.roundtrip.console.cost;

import org.jspecify.annotations.NullMarked;
