/** Replays the events and checks the books. It writes nothing to Kafka and calls no provider. */
@NullMarked
package dev.roundtrip.audit;

import org.jspecify.annotations.NullMarked;
