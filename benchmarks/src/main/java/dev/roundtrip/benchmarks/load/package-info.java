/** The load driver. It shares the machine with what it measures, so it uses one thread. */
@NullMarked
package dev.roundtrip.benchmarks.load;

import org.jspecify.annotations.NullMarked;
