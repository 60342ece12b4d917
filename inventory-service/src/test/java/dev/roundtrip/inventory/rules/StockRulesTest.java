package dev.roundtrip.inventory.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.avro.BackInStock;
import dev.roundtrip.avro.SoldOut;
import dev.roundtrip.avro.StockAdjusted;
import dev.roundtrip.avro.StockSet;
import dev.roundtrip.inventory.rules.StockRules.Changed;
import dev.roundtrip.inventory.rules.StockRules.Decision;
import dev.roundtrip.inventory.rules.StockRules.Refused;
import dev.roundtrip.inventory.rules.StockRules.Stock;
import dev.roundtrip.inventory.rules.StockRules.Unchanged;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class StockRulesTest {
  private static final Level TEN_WITH_TWO_HELD = new Level(true, 10, 0, 2);
  private static final Stock STOCK = new Stock(Optional.of(TEN_WITH_TWO_HELD), 0, true);

  @Test
  void aCountReportsTheDifferenceAndARepeatNothing() {
    assertThat(count(OptionalLong.of(7)))
        .isEqualTo(new Changed(new Level(true, 7, 0, 2), new StockSet(-3L, "ann"), 0));
    assertThat(count(OptionalLong.of(10))).isEqualTo(new Unchanged());
  }

  @Test
  void aCountOrAnAdjustmentBelowWhatOrdersHoldIsTaken() {
    Level one = new Level(true, 1, 0, 2);

    assertThat(count(OptionalLong.of(1))).isEqualTo(new Changed(one, new StockSet(-9L, "ann"), 0));
    assertThat(adjust(-9, Optional.empty()))
        .isEqualTo(new Changed(one, new StockAdjusted("a1", -9L, "recount", "ann"), 0));
    assertThat(one.available()).isZero();
    assertThat(one.shortBy()).isEqualTo(1);
    assertThat(one.handOver(2)).isEqualTo(Level.NONE);
  }

  @Test
  void beforeTheUpgradeIsFinishedTheBooksGoDownOnlyToWhatIsHeld() {
    Level covered = new Level(true, 2, 0, 2);

    assertThat(
            StockRules.count(
                new Stock(Optional.of(TEN_WITH_TWO_HELD), 0, false), OptionalLong.of(0), "ann"))
        .isEqualTo(new Changed(covered, new StockSet(-8L, "ann"), 2));
    assertThat(
            StockRules.adjust(
                new Stock(Optional.of(covered), 2, false),
                Optional.empty(),
                "a1",
                adjustment(3),
                "ann"))
        .isEqualTo(
            new Changed(
                new Level(true, 3, 0, 2), new StockAdjusted("a1", 1L, "recount", "ann"), 0));
  }

  @Test
  void aSkuThatOrdersHoldStaysTracked() {
    assertRefused(count(OptionalLong.empty()), "tracked");
  }

  @Test
  void anAdjustmentIsMadeOnceForItsId() {
    assertThat(adjust(5, Optional.empty()))
        .isEqualTo(
            new Changed(
                new Level(true, 15, 0, 2), new StockAdjusted("a1", 5L, "recount", "ann"), 0));
    assertThat(adjust(5, Optional.of(adjustment(5)))).isEqualTo(new Unchanged());
    assertRefused(adjust(6, Optional.of(adjustment(5))), "id");
  }

  @Test
  void anAdjustmentStaysBetweenZeroAndTheLimit() {
    assertRefused(adjust(-11, Optional.empty()), "change");
    assertRefused(adjust(Level.MAX_ON_HAND, Optional.empty()), "change");
  }

  @Test
  void sellingOutAndComingBackAreNewsOnlyForAKnownSku() {
    Level soldOut = new Level(true, 2, 0, 2);

    assertThat(StockRules.availabilityNews(Optional.of(TEN_WITH_TWO_HELD), soldOut))
        .contains(new SoldOut());
    assertThat(StockRules.availabilityNews(Optional.of(soldOut), TEN_WITH_TWO_HELD))
        .contains(new BackInStock());
    assertThat(StockRules.availabilityNews(Optional.empty(), TEN_WITH_TWO_HELD)).isEmpty();
  }

  private static Decision count(OptionalLong onHand) {
    return StockRules.count(STOCK, onHand, "ann");
  }

  private static Decision adjust(long change, Optional<Adjustment> made) {
    return StockRules.adjust(STOCK, made, "a1", adjustment(change), "ann");
  }

  private static Adjustment adjustment(long change) {
    return new Adjustment("MUG", change, "recount");
  }

  private static void assertRefused(Decision decision, String field) {
    assertThat(decision)
        .isInstanceOfSatisfying(Refused.class, no -> assertThat(no.field()).isEqualTo(field));
  }
}
