/** What the providers do and remember, whichever way they are called. */
@NullMarked
package dev.roundtrip.sandbox.core;

import org.jspecify.annotations.NullMarked;
