package dev.roundtrip.console.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.api.questions.QuestionSettings;
import dev.roundtrip.api.questions.Usage;
import dev.roundtrip.api.questions.UsageReport;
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
  private static final Usage.Tokens NO_TOKENS = new Usage.Tokens(0, 0, 0);
  private static final Usage.Cost PRICED =
      new Usage.Cost("GBP", new BigDecimal("12.5"), new BigDecimal(30), 0, false);

  @Test
  void aDayOfTwentyFiveHoursLosesNone() {
    CostPage page =
        page(
            PRICED,
            new UsageReport.Row(
                "2026-10-25T01:00+01:00",
                null,
                new Usage(60, 10, 0, 0, 0, 0, 10, NO_TOKENS, PRICED)),
            new UsageReport.Row(
                "2026-10-25T01:00Z", null, new Usage(40, 20, 0, 0, 0, 0, 20, NO_TOKENS, PRICED)));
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
  void twoDaysAddUpToTheirMonthAsTheyArePrinted() {
    CostPage page =
        new CostPage(
            page(PRICED).policy(),
            "JPY",
            day(0, "1.444"),
            day(1, "10.034"),
            day(0, "11.478").usage(),
            List.of());

    assertThat(page.statement(WORDS)).contains("¥1.44.", "¥10.03", "¥11.47");
  }

  private static CostPage.Day day(int daysBefore, String yen) {
    Usage.Cost cost = new Usage.Cost("JPY", new BigDecimal(yen), BigDecimal.ZERO, 0, false);
    Usage usage = new Usage(1, 1, 0, 0, 0, 0, 1, NO_TOKENS, cost);
    return new CostPage.Day(
        CLOCKS_GO_BACK.minusDays(daysBefore),
        new UsageReport(null, null, LONDON.getId(), usage, List.of()));
  }

  @Test
  void callsWithoutAPriceAreNeverCalledFree() {
    assertThat(page(new Usage.Cost("GBP", null, null, 30, false)).statement(WORDS))
        .contains("cannot be stated")
        .doesNotContain("£");
    assertThat(
            page(new Usage.Cost("GBP", BigDecimal.ONE, BigDecimal.ONE, 29, false)).statement(WORDS))
        .contains("leaves out 29 calls");
  }

  private static CostPage page(Usage.Cost cost, UsageReport.Row... hours) {
    Usage usage = new Usage(100, 30, 20, 50, 0, 0, 30, NO_TOKENS, cost);
    UsageReport report = new UsageReport(null, null, LONDON.getId(), usage, List.of(hours));
    QuestionSettings policy =
        new QuestionSettings("model", LONDON, "GBP", "", "", null, List.of(), Map.of());
    return new CostPage(
        policy,
        "GBP",
        new CostPage.Day(CLOCKS_GO_BACK, report),
        new CostPage.Day(CLOCKS_GO_BACK.minusDays(1), report),
        usage,
        List.of());
  }
}
