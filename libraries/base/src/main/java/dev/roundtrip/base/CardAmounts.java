package dev.roundtrip.base;

import java.math.BigDecimal;
import java.util.Currency;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Amounts as Stripe and the sandbox count them. Orders are in ISO 4217 minor units, which differ
 * for a few currencies: 500 ISK travels as 50000, and 500.00 MGA as 500.
 */
public final class CardAmounts {
  private static final Set<String> NO_DECIMALS =
      Set.of(
          "BIF", "CLP", "DJF", "GNF", "JPY", "KMF", "KRW", "MGA", "PYG", "RWF", "VND", "VUV", "XAF",
          "XOF", "XPF");
  private static final Set<String> THREE_DECIMALS = Set.of("BHD", "JOD", "KWD", "OMR", "TND");

  private CardAmounts() {}

  /** The provider's amount, unless it cannot be stated exactly. Money is never rounded. */
  public static OptionalLong fromMinorUnits(long minorUnits, String currency) {
    try {
      return OptionalLong.of(
          BigDecimal.valueOf(minorUnits).movePointRight(extraDigits(currency)).longValueExact());
    } catch (ArithmeticException inexact) {
      return OptionalLong.empty();
    }
  }

  public static long toMinorUnits(long amount, String currency) {
    return BigDecimal.valueOf(amount).movePointLeft(extraDigits(currency)).longValueExact();
  }

  private static int extraDigits(String currency) {
    String code = currency.toUpperCase(Locale.ROOT);
    int decimals = NO_DECIMALS.contains(code) ? 0 : THREE_DECIMALS.contains(code) ? 3 : 2;
    return decimals - Currency.getInstance(code).getDefaultFractionDigits();
  }
}
