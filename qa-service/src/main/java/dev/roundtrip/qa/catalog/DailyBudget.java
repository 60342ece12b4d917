package dev.roundtrip.qa.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.questions.Allowance;
import dev.roundtrip.api.questions.Budget;
import dev.roundtrip.qa.costs.Spending;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;

/** Works out how the day's budget stands. */
public final class DailyBudget {
  private DailyBudget() {}

  public static Allowance allowance(Catalog catalog, Spending spending, Instant now) {
    Policy policy = catalog.policy();
    Budget budget = policy.budget();
    String currency = budget == null ? policy.currency() : budget.currency();
    Instant midnight =
        LocalDate.ofInstant(now, policy.zone()).atStartOfDay(policy.zone()).toInstant();
    BigDecimal spent =
        requireNonNullElse(
            spending.since(midnight).in(currency, policy.rates()).cost().amount(), BigDecimal.ZERO);
    boolean unpriced = !catalog.tariff().pricedIn(currency);
    return new Allowance(
        budget == null ? null : budget.amount(),
        currency,
        spent,
        unpriced,
        // Spending that cannot be measured cannot be kept within a budget.
        budget != null && (unpriced || spent.compareTo(budget.amount()) >= 0));
  }
}
