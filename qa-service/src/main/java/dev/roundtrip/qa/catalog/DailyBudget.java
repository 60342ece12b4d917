package dev.roundtrip.qa.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.questions.Allowance;
import dev.roundtrip.api.questions.Budget;
import dev.roundtrip.qa.answers.TokenCount;
import dev.roundtrip.qa.costs.Bill;
import dev.roundtrip.qa.costs.Spending;
import dev.roundtrip.qa.costs.Tariff;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.LocalDate;

/** Works out how the day's budget stands. */
public final class DailyBudget {
  /** What is left to calls that must leave room for quick replies. */
  private static final BigDecimal OPEN_PART = new BigDecimal("0.8");

  /** Stands for a call's tokens until the day has had one that was counted. */
  private static final TokenCount USUAL_CALL = new TokenCount(1000, 0, 200);

  /** How much of the day's budget a call may draw on. */
  public enum Share {
    ALL,
    /** All but the part that is kept for quick replies, if the shop has any. */
    OPEN
  }

  private DailyBudget() {}

  public static Allowance allowance(Catalog catalog, Spending spending, Instant now) {
    Policy policy = catalog.policy();
    Budget budget = policy.budget();
    String currency = budget == null ? policy.currency() : budget.currency();
    return new Allowance(
        budget == null ? null : budget.amount(),
        currency,
        amountOf(today(policy, spending, now), currency, policy),
        !catalog.tariff().pricedIn(currency),
        !allows(catalog, spending, now, catalog.tariff(), Share.ALL));
  }

  /** Whether one more call may be made at that tariff. */
  public static boolean allows(
      Catalog catalog, Spending spending, Instant now, Tariff tariff, Share share) {
    Policy policy = catalog.policy();
    Budget budget = policy.budget();
    if (budget == null) {
      return true;
    }
    // Spending that cannot be measured cannot be kept within a budget.
    if (!tariff.pricedIn(budget.currency())) {
      return false;
    }
    BigDecimal limit =
        share == Share.OPEN && catalog.hasQuickReplies()
            ? budget.amount().multiply(OPEN_PART)
            : budget.amount();
    return expected(today(policy, spending, now), budget.currency(), policy, tariff)
            .compareTo(limit)
        < 0;
  }

  /** From 0 to 1, reckoned as the limit is, so that an alert comes before its end. */
  public static double usedRatio(Catalog catalog, Spending spending, Instant now) {
    Policy policy = catalog.policy();
    Budget budget = policy.budget();
    if (budget == null) {
      return 0;
    }
    Tariff tariff = catalog.tariff();
    if (!tariff.pricedIn(budget.currency())) {
      return 1;
    }
    BigDecimal used = expected(today(policy, spending, now), budget.currency(), policy, tariff);
    return used.compareTo(budget.amount()) >= 0
        ? 1
        : used.divide(budget.amount(), MathContext.DECIMAL64).doubleValue();
  }

  /** Calls in flight, and those whose tokens were never reported, count as average ones. */
  private static BigDecimal expected(Bill today, String currency, Policy policy, Tariff tariff) {
    BigDecimal spent = amountOf(today, currency, policy);
    BigDecimal each =
        spent.signum() > 0 && today.meteredCalls() > 0
            ? spent.divide(BigDecimal.valueOf(today.meteredCalls()), MathContext.DECIMAL64)
            : tariff.costOf(USUAL_CALL, currency).orElseThrow();
    return spent.add(each.multiply(BigDecimal.valueOf(today.unmeteredCalls())));
  }

  private static Bill today(Policy policy, Spending spending, Instant now) {
    return spending.since(
        LocalDate.ofInstant(now, policy.zone()).atStartOfDay(policy.zone()).toInstant());
  }

  private static BigDecimal amountOf(Bill bill, String currency, Policy policy) {
    return requireNonNullElse(bill.in(currency, policy.rates()).cost().amount(), BigDecimal.ZERO);
  }
}
