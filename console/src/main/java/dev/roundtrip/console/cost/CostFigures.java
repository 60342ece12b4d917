package dev.roundtrip.console.cost;

import dev.roundtrip.api.questions.Usage;
import dev.roundtrip.console.words.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A page's costs, rounded so that they add up for whoever checks the printout. All have the same
 * decimals, and the month is the sum of the days as they are shown and of the rest.
 */
public final class CostFigures {
  private static final int LEAST_DECIMALS = 2;

  private final Words words;
  private final String currency;
  private final Usage.Cost month;
  private final List<Usage.Cost> daysInMonth;
  private final int decimals;

  CostFigures(Words words, CostPage page) {
    this.words = words;
    this.currency = page.currency();
    this.month = page.month().cost();
    CostPage.Day day = page.day();
    CostPage.Day other = page.other();
    boolean otherCounts =
        other.date().isBefore(day.date()) && !other.date().isBefore(day.date().withDayOfMonth(1));
    this.daysInMonth =
        otherCounts
            ? List.of(day.usage().cost(), other.usage().cost())
            : List.of(day.usage().cost());
    this.decimals =
        Stream.concat(
                Stream.of(day.usage(), other.usage(), page.month()),
                page.repeated().stream().map(row -> row.usage()))
            .flatMap(usage -> Stream.ofNullable(usage.cost().amount()))
            .filter(amount -> amount.signum() != 0)
            .map(Words::decimalsOf)
            .reduce(LEAST_DECIMALS, Math::max);
  }

  public String of(@Nullable BigDecimal amount) {
    return words.cost(amount, currency, decimals);
  }

  public String monthsCost() {
    return ofMonth(Usage.Cost::amount);
  }

  public String monthsSaving() {
    return ofMonth(Usage.Cost::estimatedSaving);
  }

  private String ofMonth(Function<Usage.Cost, @Nullable BigDecimal> figure) {
    BigDecimal total = figure.apply(month);
    for (Usage.Cost day : daysInMonth) {
      BigDecimal part = figure.apply(day);
      if (total != null && part != null) {
        total = total.subtract(part).add(part.setScale(decimals, RoundingMode.HALF_UP));
      }
    }
    return of(total);
  }
}
