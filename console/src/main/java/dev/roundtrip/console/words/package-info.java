/** Sentences, money and times, in English and Japanese. */
@NullMarked
package dev.roundtrip.console.words;

import org.jspecify.annotations.NullMarked;
