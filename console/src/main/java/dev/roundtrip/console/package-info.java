/** The web console. */
@NullMarked
package dev.roundtrip.console;

import org.jspecify.annotations.NullMarked;
