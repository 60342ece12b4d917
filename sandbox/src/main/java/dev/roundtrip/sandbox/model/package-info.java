/** A stand-in for a language model, behind OpenAI's protocol. */
@NullMarked
package dev.roundtrip.sandbox.model;

import org.jspecify.annotations.NullMarked;
