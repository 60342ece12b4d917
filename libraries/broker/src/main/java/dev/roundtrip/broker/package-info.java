/** A real Kafka broker inside the JVM. */
@NullMarked
package dev.roundtrip.broker;

import org.jspecify.annotations.NullMarked;
