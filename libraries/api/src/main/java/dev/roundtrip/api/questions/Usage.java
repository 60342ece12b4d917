package dev.roundtrip.api.questions;

import dev.roundtrip.api.Doc;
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
    Tokens tokens,
    Cost cost) {

  /** Tokens, as a provider bills them. */
  public record Tokens(
      long input,
      @Doc("The part of input that the provider had cached") long cachedInput,
      long output) {}

  /** Money, in major units. */
  public record Cost(
      String currency,
      @Doc("Null if no call could be priced, which is not the same as free")
          @Nullable BigDecimal amount,
      @Nullable BigDecimal estimatedSaving,
      @Doc("Left out of the amount, for want of a price, a rate or a token count")
          long unpricedCalls,
      @Doc("Whether some of it was spent before the currency had a rate") boolean atTodaysRate) {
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
