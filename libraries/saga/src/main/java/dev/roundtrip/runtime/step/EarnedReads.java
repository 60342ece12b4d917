package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.step.rules.Phase;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The reads of a {@link Feed} that effects have earned beyond the regular ones, and when to spend
 * them. All of an instance's partitions add to it. It is kept in memory, where reads can only be
 * lost.
 */
final class EarnedReads {
  private static final Duration USUAL_PAUSE = Duration.ofSeconds(15);
  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(3);

  /** Most of those who pay at all do so this soon. */
  private static final Duration EAGER_FOR = Duration.ofMinutes(10);

  /** Few, so that effects which the provider no longer counts add little. */
  private static final int MAX_READS = 200;

  private final int readsForAnEffect;
  private int reads;
  private @Nullable Instant lastWaitBegan;

  EarnedReads(int readsForAnEffect) {
    this.readsForAnEffect = readsForAnEffect;
  }

  /** Of an order whose effect is the provider's. */
  void moved(Phase from, Phase to, Instant now) {
    if (to == Phase.DONE) {
      effectTookPlace();
    } else if (to.awaits() && !from.awaits()) {
      waitBegan(now);
    }
  }

  private synchronized void effectTookPlace() {
    reads = Math.min(reads + readsForAnEffect, MAX_READS);
  }

  private synchronized void waitBegan(Instant now) {
    lastWaitBegan = now;
  }

  /**
   * Takes a read if one is due. A step that waits for people saves its reads until somebody is
   * about to act, and then spreads them over that time.
   */
  synchronized boolean spend(Instant lastRead, Instant now) {
    if (reads == 0 || (lastWaitBegan != null && FeedReader.passed(EAGER_FOR, lastWaitBegan, now))) {
      return false;
    }
    Duration pause =
        lastWaitBegan == null
            ? USUAL_PAUSE
            : Collections.max(List.of(SHORTEST_PAUSE, EAGER_FOR.dividedBy(reads)));
    boolean due = FeedReader.passed(pause, lastRead, now);
    reads -= due ? 1 : 0;
    return due;
  }
}
