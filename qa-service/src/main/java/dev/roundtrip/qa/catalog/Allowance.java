package dev.roundtrip.qa.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.qa.costs.Spending;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * How the day's budget stands.
 *
 * @param spent today, in the budget's currency, or without a budget in the shop's
 * @param unpriced whether the model lacks a price in that currency
 * @param exhausted whether new questions get the fallback answer
 */
public record Allowance(
    @Nullable BigDecimal amount,
    String currency,
    BigDecimal spent,
    boolean unpriced,
    boolean exhausted) {
  public static Allowance of(Catalog catalog, Spending spending, Instant now) {
    Policy policy = catalog.policy();
    Policy.Budget budget = policy.budget();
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
