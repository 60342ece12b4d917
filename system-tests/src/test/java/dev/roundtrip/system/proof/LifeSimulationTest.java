package dev.roundtrip.system.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whole lives. {@code -Dseed=N} starts at that seed, and {@code -Dseeds=N} runs so many. */
class LifeSimulationTest {
  private static final long FIRST_SEED = Long.getLong("seed", 0);
  private static final long SEEDS = Long.getLong("seeds", 80);
  private static final long HEAVY_SEEDS = 1000;

  @Test
  void moneyAndUnitsAreConservedInEveryLife() {
    // Lives in which little happens would prove nothing.
    assertThat(simulate(new Rules(), FIRST_SEED, SEEDS))
        .contains(
            "PaymentAwaited",
            "AmountReduced",
            "LinesCancelled",
            "AddressChanged",
            "ChangeFailed",
            "CancelRefused",
            "ParcelDispatched",
            "ParcelScanned",
            "Restocked",
            "RefundFound",
            "RefundSettled",
            "DisputeWon",
            "DisputeSettled",
            "StockShort",
            "StockCovered");
  }

  @Test
  void cashThatIsRecordedAfterACancellationOvertookAReductionIsOwedAsReduced() {
    assertThat(simulate(new Rules(), 801, 1)).contains("NoLongerDue", "PaymentRecorded");
  }

  @Tag("heavy")
  @Test
  void andInManyMore() {
    assertThat(simulate(new Rules(), FIRST_SEED + SEEDS, HEAVY_SEEDS))
        .contains("SurplusSettled", "FoundRefundFailed", "ParcelCheckFailed", "exceeds_balance");
  }

  @Tag("heavy")
  @ParameterizedTest
  @EnumSource
  void aBrokenRuleIsFoundWithItsSeed(LifeMutant mutant) {
    assertThatThrownBy(() -> simulate(mutant.rules(), 0, HEAVY_SEEDS))
        .isInstanceOf(BrokenPromise.class)
        .hasMessageContaining("-Dseed=");
  }

  private static Set<String> simulate(Rules rules, long firstSeed, long seeds) {
    Set<String> seen = new TreeSet<>();
    LongStream.range(firstSeed, firstSeed + seeds)
        .forEach(seed -> LifeSimulation.run(rules, seed, seen));
    return seen;
  }
}
