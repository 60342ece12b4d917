package dev.roundtrip.benchmarks.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoadMeterTest {
  private final LoadMeter meter = new LoadMeter(Duration.ofSeconds(1), Duration.ofSeconds(10), 100);

  @Test
  void wavesThatDoNotFillTheWindowEvenlyGiveTheirTrueRate() {
    IntStream.of(1500, 4500, 7500, 10_500).forEach(time -> wave(time - 3000, time, 200));

    assertThat(meter.figures(0).perSecond()).isEqualTo(100 / 3.0);
  }

  @Test
  void aStallCountsInTheRateAndInTheLatency() {
    wave(1000, 1100, 200);
    wave(1100, 1200, 200);
    wave(1200, 31_200, 200);

    assertThat(meter.figures(0).perSecond()).isEqualTo(20);
    assertThat(meter.figures(0).p99Ms()).isBetween(30_000.0, 30_100.0);
  }

  @Test
  void refusalsAndErrorsAreCountedApart() {
    wave(2000, 2001, 429);
    wave(2000, 2001, 202);

    assertThat(meter.figures(0)).isEqualTo(new Figures(0, 0, 0, 0, 100, 100, 0));
  }

  private void wave(long dueMs, long answeredMs, int status) {
    for (int call = 0; call < 100; call++) {
      meter.record(dueMs * 1_000_000, answeredMs * 1_000_000, status);
    }
  }
}
