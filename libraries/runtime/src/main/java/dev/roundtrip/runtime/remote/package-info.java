/** A step that is written in any language, behind three HTTP routes. */
@NullMarked
package dev.roundtrip.runtime.remote;

import org.jspecify.annotations.NullMarked;
