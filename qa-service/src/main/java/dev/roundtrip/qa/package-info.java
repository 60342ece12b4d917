/** Answers customers' questions, and accounts for what the answers cost. */
@NullMarked
package dev.roundtrip.qa;

import org.jspecify.annotations.NullMarked;
