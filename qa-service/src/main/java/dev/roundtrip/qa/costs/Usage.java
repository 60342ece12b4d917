package dev.roundtrip.qa.costs;

import dev.roundtrip.qa.answers.TokenCount;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** What was asked and what it cost. The five ways of answering add up to {@code questions}. */
public record Usage(
    long questions,
    long model,
    long shared,
    long cache,
    long fallback,
    long errors,
    long calls,
    TokenCount tokens,
    Cost cost) {
  /**
   * Money, in major units.
   *
   * @param amount null if no call could be priced, which is not the same as free
   * @param unpricedCalls left out of the amount, for want of a price, a rate or a token count
   * @param atTodaysRate whether some of it was spent before the currency had a rate
   */
  public record Cost(
      String currency,
      @Nullable BigDecimal amount,
      @Nullable BigDecimal estimatedSaving,
      long unpricedCalls,
      boolean atTodaysRate) {
    private static final int DECIMALS = 6;

    public Cost {
      amount = rounded(amount);
      estimatedSaving = rounded(estimatedSaving);
    }

    private static @Nullable BigDecimal rounded(@Nullable BigDecimal money) {
      return money == null ? null : money.setScale(DECIMALS, RoundingMode.HALF_EVEN);
    }
  }
}
