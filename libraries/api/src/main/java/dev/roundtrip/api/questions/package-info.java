/** Shoppers' questions, the products that they are about, and what the answers cost. */
@NullMarked
package dev.roundtrip.api.questions;

import org.jspecify.annotations.NullMarked;
