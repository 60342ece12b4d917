/** The commands for questions and products. */
@NullMarked
package dev.roundtrip.cli.questions;

import org.jspecify.annotations.NullMarked;
