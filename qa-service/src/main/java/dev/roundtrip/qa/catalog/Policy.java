package dev.roundtrip.qa.catalog;

import dev.roundtrip.api.questions.Budget;
import dev.roundtrip.api.questions.Price;
import dev.roundtrip.qa.costs.Tariff;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the shop can change about answers while the service runs.
 *
 * @param zone where the budget's days begin, and the usual zone of a report
 * @param currency the usual currency of a report
 * @param instructions added to every prompt
 * @param fallback the answer once the day's budget is spent
 * @param rates units of each currency for one US dollar
 */
public record Policy(
    ZoneId zone,
    String currency,
    String instructions,
    String fallback,
    @Nullable Budget budget,
    List<Price> prices,
    Map<String, BigDecimal> rates) {
  public static final Policy INITIAL =
      new Policy(
          ZoneId.of("UTC"),
          Tariff.DOLLAR,
          "",
          "Sorry, we cannot answer questions just now. Please contact the shop.",
          null,
          List.of(),
          Map.of());

  public Tariff tariffOf(String model) {
    return new Tariff(
        model,
        prices.stream().filter(price -> price.model().equals(model)).findFirst().orElse(null),
        rates);
  }
}
