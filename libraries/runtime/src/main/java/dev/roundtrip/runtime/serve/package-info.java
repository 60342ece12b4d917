/** Running services in a process of their own, against the shop's Kafka. */
@NullMarked
package dev.roundtrip.runtime.serve;

import org.jspecify.annotations.NullMarked;
