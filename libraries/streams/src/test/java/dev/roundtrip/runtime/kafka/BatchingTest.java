package dev.roundtrip.runtime.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class BatchingTest {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final long MS = 1_000_000;

  private final Batching batching = new Batching();

  @Test
  void aLoneOrderNeverWaits() {
    batching.committed(1, 0);

    assertThat(batching.untilCommit(1, false, MS, POLL)).isZero();
  }

  @Test
  void aFewOrdersThatMetByChanceDoNotDelayTheNext() {
    batching.committed(4, 0);

    assertThat(batching.untilCommit(1, false, MS, POLL)).isZero();
  }

  @Test
  void aSmallBatchAfterALargeOneWaitsForCompanyButNotForLong() {
    batching.committed(60, 0);

    assertThat(batching.untilCommit(5, false, MS, POLL)).isPositive().isLessThan(POLL);
    assertThat(batching.untilCommit(50, false, 2 * MS, POLL)).isZero();
    assertThat(batching.untilCommit(5, false, 61 * MS, POLL)).isZero();
  }

  @Test
  void aQuietSpellForgetsTheLargeBatches() {
    batching.committed(60, 0);

    assertThat(batching.untilCommit(1, false, 1000 * MS, POLL)).isZero();
  }

  @Test
  void aBatchWaitsForWorkThatIsDueButNotForLong() {
    batching.committed(1, 0);

    assertThat(batching.untilCommit(3, true, 20 * MS, POLL)).isPositive();
    assertThat(batching.untilCommit(30, true, 25 * MS, POLL)).isZero();
    assertThat(batching.untilCommit(3, false, 30 * MS, POLL)).isZero();
    assertThat(batching.untilCommit(3, true, 100 * MS, POLL)).isZero();
  }
}
