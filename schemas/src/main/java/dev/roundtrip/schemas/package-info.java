/** The events, their topics and their bytes. */
@NullMarked
package dev.roundtrip.schemas;

import org.jspecify.annotations.NullMarked;
