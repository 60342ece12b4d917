package dev.roundtrip.base;

import java.math.BigDecimal;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Amounts in ISO 4217 minor units, as people read them. */
public final class Money {
  private static final Map<String, Integer> DECIMALS =
      Currency.getAvailableCurrencies().stream()
          .collect(
              Collectors.toMap(
                  Currency::getCurrencyCode,
                  currency -> Math.max(0, currency.getDefaultFractionDigits())));

  private Money() {}

  public static BigDecimal major(long minor, String currency) {
    return BigDecimal.valueOf(minor, DECIMALS.getOrDefault(currency, 0));
  }

  /** Such as {@code 1,234.50}. */
  public static String figure(long minor, String currency) {
    BigDecimal major = major(minor, currency);
    return String.format(Locale.ROOT, "%,." + major.scale() + "f", major);
  }

  public static String text(long minor, String currency) {
    return figure(minor, currency) + " " + currency;
  }
}
