package dev.roundtrip.qa.kafka;

import java.time.Duration;

/** Waiting for the service's own threads. */
final class Threads {
  private Threads() {}

  /** Whether the thread ended in time. */
  static boolean await(Thread thread, Duration patience) {
    try {
      thread.join(patience.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return !thread.isAlive();
  }
}
