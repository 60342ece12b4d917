/** What every service needs once: its settings and the process that hosts it. */
@NullMarked
package dev.roundtrip.runtime;

import org.jspecify.annotations.NullMarked;
