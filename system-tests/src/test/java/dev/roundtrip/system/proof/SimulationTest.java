package dev.roundtrip.system.proof;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.order.rules.Status;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Many orders at once. {@code -Dseed=N} starts at that seed, and {@code -Dseeds=N} runs so many.
 */
class SimulationTest {
  private static final long FIRST_SEED = Long.getLong("seed", 0);
  private static final long SEEDS = Long.getLong("seeds", 150);

  @Test
  void moneyAndStockAreRightAfterEveryMove() {
    Map<Status, Long> ends = simulate(new Rules(), List.of(WayToPay.values()), FIRST_SEED, SEEDS);

    System.out.println("Orders ended as " + ends);
    // A run in which every order fails early would prove nothing.
    for (Status end :
        new Status[] {Status.COMPLETED, Status.DISPATCHED, Status.CANCELLED, Status.FAILED}) {
      assertThat(ends.getOrDefault(end, 0L)).as("%s", end).isGreaterThanOrEqualTo(SEEDS / 2);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aBrokenRuleIsFoundWithItsSeed(Mutant mutant) {
    assertThatThrownBy(() -> simulate(mutant.rules(), List.of(mutant.checkout), 0, 1000))
        .isInstanceOf(BrokenPromise.class)
        .hasMessageContaining("-Dseed=");
  }

  private static Map<Status, Long> simulate(
      Rules rules, List<WayToPay> checkouts, long firstSeed, long seeds) {
    return LongStream.range(firstSeed, firstSeed + seeds)
        .boxed()
        .flatMap(seed -> Simulation.run(rules, checkouts, seed).stream())
        .collect(groupingBy(identity(), counting()));
  }
}
