package dev.roundtrip.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class SteadyClockTest {
  private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  private Instant wall = START;
  private long ticks = -5;
  private final SteadyClock clock = new SteadyClock(() -> wall, () -> ticks);

  @Test
  void stepsThatPassChangeNothing() {
    wall = wall.plus(Duration.ofHours(2));
    pass(Duration.ofMinutes(9));
    wall = wall.minus(Duration.ofHours(2)).minusSeconds(60);
    pass(Duration.ofMinutes(9));

    assertThat(clock.instant()).isEqualTo(START.plus(Duration.ofMinutes(18)));
  }

  @Test
  void aStepForwardThatLastsIsFollowed() {
    wall = wall.plus(Duration.ofHours(8));
    pass(SteadyClock.PATIENCE.plusSeconds(2));

    assertThat(clock.instant()).isEqualTo(wall);
  }

  @Test
  void aStepBackThatLastsIsMadeUpWithoutGoingBack() {
    wall = wall.minusSeconds(60);
    pass(SteadyClock.PATIENCE.plusMinutes(5));

    assertThat(clock.instant()).isBetween(wall, wall.plusSeconds(1));
  }

  private void pass(Duration time) {
    for (long second = 0; second < time.toSeconds(); second++) {
      Instant before = clock.instant();
      wall = wall.plusSeconds(1);
      ticks += Duration.ofSeconds(1).toNanos();
      assertThat(clock.instant()).isAfter(before);
    }
  }
}
