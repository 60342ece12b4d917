/** Which questions are identical, and how they share a call. Nothing here needs Kafka. */
@NullMarked
package dev.roundtrip.qa.answers;

import org.jspecify.annotations.NullMarked;
