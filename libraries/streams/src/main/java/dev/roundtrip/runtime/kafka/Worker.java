package dev.roundtrip.runtime.kafka;

import java.time.Instant;

/** A service's work on one partition. Every call comes on that partition's stream thread. */
public interface Worker {
  /** Called often: as a rule every few milliseconds, and at least ten times a second. */
  default void tick(Instant now) {}

  /**
   * Called before the first tick, and again after any gap in the ticks, such as an outage of Kafka.
   * Time that passed then is our fault, and no provider's.
   */
  default void resume(Instant now) {}

  /** The partition has moved, or its uncommitted work was dropped. A new worker takes over. */
  default void close() {}
}
