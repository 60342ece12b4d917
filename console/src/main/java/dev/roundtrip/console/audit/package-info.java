/** Audits, topics and dead letters. */
@NullMarked
package dev.roundtrip.console.audit;

import org.jspecify.annotations.NullMarked;
