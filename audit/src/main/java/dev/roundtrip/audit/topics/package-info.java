/** Topics, lag and dead letters, for whoever is on call. Reading moves no offsets. */
@NullMarked
package dev.roundtrip.audit.topics;

import org.jspecify.annotations.NullMarked;
