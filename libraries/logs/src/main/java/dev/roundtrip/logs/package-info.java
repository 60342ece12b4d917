/**
 * Sets up Logback for a whole process, so the client, a guest in a shop's program, has none of it.
 */
@NullMarked
package dev.roundtrip.logs;

import org.jspecify.annotations.NullMarked;
