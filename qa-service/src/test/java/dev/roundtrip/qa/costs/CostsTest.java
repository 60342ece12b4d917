package dev.roundtrip.qa.costs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.api.questions.Budget;
import dev.roundtrip.api.questions.Price;
import dev.roundtrip.api.questions.Usage;
import dev.roundtrip.qa.answers.Answer;
import dev.roundtrip.qa.answers.Briefing;
import dev.roundtrip.qa.answers.Prompt;
import dev.roundtrip.qa.answers.Question;
import dev.roundtrip.qa.answers.Source;
import dev.roundtrip.qa.answers.TokenCount;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.catalog.DailyBudget;
import dev.roundtrip.qa.catalog.Policy;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CostsTest {
  private static final UsageCounts CALL = UsageCounts.ofCall(new TokenCount(1000, 200, 100));
  private static final UsageCounts REUSE =
      UsageCounts.of(new Answer("Yes.", Source.CACHE, CALL.used(), false));

  /** One call costs 800 * 2 + 200 * 1 + 100 * 12 millionths: 0.003 dollars. */
  private static final Price PRICE =
      new Price("small", "USD", new BigDecimal(2), BigDecimal.ONE, new BigDecimal(12));

  private final Bill bill = new Bill();

  @Test
  void eachCallIsConvertedAtTheRateOfItsOwnTime() {
    bill.add(new Tariff("small", PRICE, yenAt(100)), CALL);
    bill.add(new Tariff("small", PRICE, yenAt(200)), CALL.plus(REUSE).plus(REUSE));

    assertThat(bill.in("JPY", yenAt(999)).cost())
        .isEqualTo(
            new Usage.Cost(
                "JPY", new BigDecimal("0.900000"), new BigDecimal("1.200000"), 0, false));
  }

  @Test
  void whatWasSpentBeforeTheCurrencyHadARateIsMarked() {
    bill.add(new Tariff("small", PRICE, Map.of()), CALL);

    assertThat(bill.in("JPY", Map.of()).cost())
        .isEqualTo(new Usage.Cost("JPY", null, null, 1, false));
    assertThat(bill.in("JPY", yenAt(100)).cost())
        .isEqualTo(
            new Usage.Cost("JPY", new BigDecimal("0.300000"), new BigDecimal("0.000000"), 0, true));
  }

  @Test
  void aCallWithoutAPriceOrWithoutATokenCountIsNotFree() {
    bill.add(new Tariff("new", null, Map.of()), CALL);
    bill.add(new Tariff("small", PRICE, Map.of()), UsageCounts.ofCall(null));
    assertThat(bill.in("USD", Map.of()).cost())
        .isEqualTo(new Usage.Cost("USD", null, null, 2, false));

    bill.add(new Tariff("small", PRICE, Map.of()), CALL);
    assertThat(bill.in("USD", Map.of()).cost().amount()).isEqualByComparingTo("0.003");
    assertThat(bill.in("USD", Map.of()).cost().unpricedCalls()).isEqualTo(2);
  }

  @Test
  void inALongOutageTheMeterLosesDetailButNoCounts() {
    UsageMeter meter = new UsageMeter(InstantSource.fixed(Instant.EPOCH));
    Tariff tariff = new Tariff("small", PRICE, Map.of());
    Briefing briefing = new Briefing("", null, null, null);
    for (int number = 0; number < 200_000; number++) {
      meter.count(
          new Prompt("small", "P" + number, briefing, new Question("Q" + number)), tariff, CALL);
    }

    Map<UsageMeter.Line, UsageCounts> lines = meter.take();
    assertThat(lines.size()).isLessThan(100_000);
    assertThat(lines.values().stream().reduce(UsageCounts.NONE, UsageCounts::plus).used().input())
        .isEqualTo(200_000_000L);
  }

  @Test
  void theBudgetsDayBeginsAtMidnightInTheShopsZone() {
    Catalog catalog = new Catalog("small");
    Budget budget = new Budget(new BigDecimal("0.3"), "JPY");
    catalog.set(
        new Policy(
            ZoneId.of("Asia/Tokyo"), "JPY", "", "Later.", budget, List.of(PRICE), yenAt(100)));
    Spending spending = new Spending();
    spending.add(Instant.parse("2027-01-01T14:59:00Z"), catalog.tariff(), CALL);

    assertThat(
            DailyBudget.allowance(catalog, spending, Instant.parse("2027-01-01T14:59:59Z"))
                .exhausted())
        .isTrue();
    assertThat(
            DailyBudget.allowance(catalog, spending, Instant.parse("2027-01-01T15:00:00Z"))
                .exhausted())
        .isFalse();
  }

  private static Map<String, BigDecimal> yenAt(int rate) {
    return Map.of("JPY", new BigDecimal(rate));
  }
}
