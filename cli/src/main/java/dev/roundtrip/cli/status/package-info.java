/** What is waiting, and pausing a step. */
@NullMarked
package dev.roundtrip.cli.status;

import org.jspecify.annotations.NullMarked;
