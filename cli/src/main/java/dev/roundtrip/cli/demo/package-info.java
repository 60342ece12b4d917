/** A short tour of Roundtrip that checks its own books. */
@NullMarked
package dev.roundtrip.cli.demo;

import org.jspecify.annotations.NullMarked;
