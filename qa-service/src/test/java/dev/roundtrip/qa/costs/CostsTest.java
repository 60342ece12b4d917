package dev.roundtrip.qa.costs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.api.questions.Budget;
import dev.roundtrip.api.questions.Price;
import dev.roundtrip.api.questions.QuickReply;
import dev.roundtrip.api.questions.Usage;
import dev.roundtrip.qa.answers.Answer;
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
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
    for (int number = 0; number < 200_000; number++) {
      meter.count(new AskedAbout("P" + number, new Question("Q" + number)), tariff, CALL);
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

  @Test
  void callsInFlightCannotRunOverTheBudgetOrThePartThatIsKeptForQuickReplies() {
    Catalog catalog = new Catalog("small");
    Budget tenCalls = new Budget(new BigDecimal("0.03"), "USD");
    catalog.set(
        new Policy(ZoneId.of("UTC"), "USD", "", "Later.", tenCalls, List.of(PRICE), Map.of()));
    Spending spending = new Spending();
    Predicate<DailyBudget.Share> allowed =
        share -> DailyBudget.allows(catalog, spending, Instant.EPOCH, catalog.tariff(), share);
    spending.add(Instant.EPOCH, catalog.tariff(), CALL);
    for (int inFlight = 0; inFlight < 7; inFlight++) {
      spending.add(Instant.EPOCH, catalog.tariff(), UsageCounts.ofCall(null));
    }
    assertThat(allowed).as("without quick replies").accepts(DailyBudget.Share.OPEN);

    catalog.setQuickReplies("mug", List.of(new QuickReply("How big?", null)));

    assertThat(allowed).accepts(DailyBudget.Share.ALL).rejects(DailyBudget.Share.OPEN);

    catalog.removeQuickReplies("mug");
    spending.add(Instant.EPOCH, catalog.tariff(), UsageCounts.ofCall(null));
    spending.add(Instant.EPOCH, catalog.tariff(), UsageCounts.ofCall(null));

    assertThat(allowed).as("with all of the budget in flight").rejects(DailyBudget.Share.OPEN);
  }

  @Test
  void callsWhoseTokensAreNeverReportedUseUpTheBudgetOfTheShopItself() {
    Catalog catalog = new Catalog("small");
    Budget budget = new Budget(new BigDecimal("0.01"), "USD");
    catalog.set(
        new Policy(ZoneId.of("UTC"), "USD", "", "Later.", budget, List.of(PRICE), Map.of()));
    Spending spending = new Spending();

    // A usual call would cost 0.0044 dollars.
    for (int call = 0; call < 3; call++) {
      assertThat(DailyBudget.allowance(catalog, spending, Instant.EPOCH).exhausted()).isFalse();
      spending.add(Instant.EPOCH, catalog.tariff(), UsageCounts.ofCall(null));
    }

    assertThat(DailyBudget.allowance(catalog, spending, Instant.EPOCH).exhausted()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Mail jo.b+x@mail.example.co.uk, or call +1 (555) 010-0199. | Mail [email], or call [number].
          連絡はｔａｒｏ＠ｅｘａｍｐｌｅ．ｊｐか０９０ー１２３４ー５６７８へ | 連絡は[email]か[number]へ
          Ring 555-0199 or 01.23.45.67.89                            | Ring [number] or [number]
          Is 100-200 ml or 350 x 200 here by 2027-01-05？           | Is 100-200 ml or 350 x 200 here by 2027-01-05？
          """)
  void contactDetailsAreMaskedAndOtherNumbersStay(String asked, String stored) {
    assertThat(ContactDetails.maskedIn(new Question(asked)).text()).isEqualTo(stored);
  }

  private static Map<String, BigDecimal> yenAt(int rate) {
    return Map.of("JPY", new BigDecimal(rate));
  }
}
