/** What /metrics says. Most of it is worked out only when it is asked for. */
@NullMarked
package dev.roundtrip.runtime.metrics;

import org.jspecify.annotations.NullMarked;
