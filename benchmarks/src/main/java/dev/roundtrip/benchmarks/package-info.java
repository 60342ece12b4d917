/** The commands that measure Roundtrip, and that try to break it. */
@NullMarked
package dev.roundtrip.benchmarks;

import org.jspecify.annotations.NullMarked;
