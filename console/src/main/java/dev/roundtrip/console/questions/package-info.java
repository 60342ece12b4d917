/** Quick replies, product facts, the budget and prices. */
@NullMarked
package dev.roundtrip.console.questions;

import org.jspecify.annotations.NullMarked;
