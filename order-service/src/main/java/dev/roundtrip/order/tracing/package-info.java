/** Each order's story as one OpenTelemetry trace. */
@NullMarked
package dev.roundtrip.order.tracing;

import org.jspecify.annotations.NullMarked;
