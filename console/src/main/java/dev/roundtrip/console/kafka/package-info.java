/** What the pages read straight from Kafka. */
@NullMarked
package dev.roundtrip.console.kafka;

import org.jspecify.annotations.NullMarked;
