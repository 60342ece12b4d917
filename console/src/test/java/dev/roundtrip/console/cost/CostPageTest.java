package dev.roundtrip.console.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.console.remote.Costs;
import dev.roundtrip.console.words.Words;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CostPageTest {
  private static final ZoneId LONDON = ZoneId.of("Europe/London");
  private static final Words WORDS = new Words("en", ZoneId.of("Asia/Tokyo"));
  private static final LocalDate CLOCKS_GO_BACK = LocalDate.of(2026, 10, 25);
  private static final Costs.Cost PRICED =
      new Costs.Cost("GBP", new BigDecimal("12.5"), new BigDecimal(30), 0, false);

  @Test
  void aDayOfTwentyFiveHoursLosesNone() {
    CostPage page =
        page(
            PRICED,
            new Costs.Row("2026-10-25T01:00+01:00", null, 60, 10, PRICED),
            new Costs.Row("2026-10-25T01:00Z", null, 40, 20, PRICED));
    assertThat(page.chart(WORDS, page.day()).series().get(0).values())
        .hasSize(25)
        .startsWith(0L, 60L, 40L, 0L);
  }

  @Test
  void theStatementGivesCostSavingAndTheMonthSoFar() {
    assertThat(page(PRICED).statement(WORDS))
        .startsWith(
            "On 25 October 2026, customers asked 100 questions, which took 30 calls to the AI. The cost was £12.50.")
        .contains(
            "For 70 questions", "saved an estimated £30.00", "up to that day comes to £12.50");
  }

  @Test
  void callsWithoutAPriceAreNeverCalledFree() {
    assertThat(page(new Costs.Cost("GBP", null, null, 30, false)).statement(WORDS))
        .contains("cannot be stated")
        .doesNotContain("£");
    assertThat(
            page(new Costs.Cost("GBP", BigDecimal.ONE, BigDecimal.ONE, 29, false)).statement(WORDS))
        .contains("leaves out 29 calls");
  }

  private static CostPage page(Costs.Cost cost, Costs.Row... hours) {
    Costs.Usage usage = new Costs.Usage(100, 20, 50, 0, 0, 30, cost, List.of(hours));
    Costs.Policy policy =
        new Costs.Policy("model", LONDON, "GBP", "", "", null, List.of(), Map.of());
    return new CostPage(
        policy,
        "GBP",
        new CostPage.Day(CLOCKS_GO_BACK, usage),
        new CostPage.Day(CLOCKS_GO_BACK.minusDays(1), usage),
        usage,
        List.of());
  }
}
