/** The commands for a shop's own steps. */
@NullMarked
package dev.roundtrip.cli.steps;

import org.jspecify.annotations.NullMarked;
