/** The orders of a run, and the check that each came out right. */
@NullMarked
package dev.roundtrip.benchmarks.books;

import org.jspecify.annotations.NullMarked;
