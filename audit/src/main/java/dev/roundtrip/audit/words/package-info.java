/** What an audit says, in English and Japanese. */
@NullMarked
package dev.roundtrip.audit.words;

import org.jspecify.annotations.NullMarked;
