/**
 * Runs a service's rules on Kafka Streams, exactly once, and answers only from what is committed.
 */
@NullMarked
package dev.roundtrip.runtime.kafka;

import org.jspecify.annotations.NullMarked;
