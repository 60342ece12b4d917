/** An audit's result as files. */
@NullMarked
package dev.roundtrip.audit.report;

import org.jspecify.annotations.NullMarked;
