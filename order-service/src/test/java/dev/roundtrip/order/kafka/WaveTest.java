package dev.roundtrip.order.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class WaveTest {
  private static final Instant PLACED = Instant.EPOCH;

  private final Wave wave = new Wave();

  @Test
  void quickOrdersAreWaitedForUntilOnlyStragglersAreOut() {
    List.of("a", "b", "c", "d").forEach(wave::left);

    wave.back("a", PLACED, PLACED.plusMillis(40));
    wave.back("b", PLACED, PLACED.plusMillis(40));
    assertThat(wave.dueSoon()).isTrue();

    wave.back("c", PLACED, PLACED.plusMillis(40));
    assertThat(wave.dueSoon()).isFalse();
  }

  @Test
  void aLoneOrderThatIsBackHoldsUpNothing() {
    wave.left("a");
    wave.back("a", PLACED, PLACED.plusMillis(40));

    assertThat(wave.dueSoon()).isFalse();
  }

  @Test
  void ordersBehindASlowProviderAreNotWaitedFor() {
    List.of("a", "b", "c").forEach(wave::left);

    wave.back("a", PLACED, PLACED.plusMillis(600));

    assertThat(wave.dueSoon()).isFalse();
  }
}
