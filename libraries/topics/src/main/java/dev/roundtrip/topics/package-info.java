/** The shop's Kafka: how to reach it, its topics' names and set-up, and its schemas' ids. */
@NullMarked
package dev.roundtrip.topics;

import org.jspecify.annotations.NullMarked;
