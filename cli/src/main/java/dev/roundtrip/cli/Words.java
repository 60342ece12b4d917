package dev.roundtrip.cli;

import dev.roundtrip.base.Money;
import java.math.BigDecimal;
import java.text.NumberFormat;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts, money and spans of time, as the commands print them. */
public final class Words {
  private static final NumberFormat GROUPED = NumberFormat.getIntegerInstance(Locale.ROOT);

  private Words() {}

  /** {@code 27,007}. */
  public static synchronized String number(long number) {
    return GROUPED.format(number);
  }

  /** {@code 1 order}, {@code 1,200 orders}. */
  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** The text in brackets after a space, or nothing if it is empty. */
  public static String aside(@Nullable String text) {
    return text == null || text.isEmpty() ? "" : " (" + text + ")";
  }

  /** {@code 58,960.79 GBP}, from minor units. */
  public static String money(long amount, String currency) {
    return Money.text(amount, currency);
  }

  /** Several currencies' amounts in minor units, or {@code nothing}. */
  public static String money(Map<String, Long> amounts) {
    StringJoiner all = new StringJoiner(" + ").setEmptyValue("nothing");
    new TreeMap<>(amounts)
        .forEach(
            (currency, amount) -> {
              if (amount != 0) {
                all.add(money(amount, currency));
              }
            });
    return all.toString();
  }

  /** {@code 40 ms}, {@code 2.1 s}, {@code 5 min}, {@code 3 h 20 min}, {@code 4 days}. */
  public static String span(Duration span) {
    long millis = Math.max(0, span.toMillis());
    if (millis < 1000) {
      return millis + " ms";
    }
    if (span.toMinutes() < 2) {
      return BigDecimal.valueOf(millis / 100, 1) + " s";
    }
    if (span.toHours() < 1) {
      return span.toMinutes() + " min";
    }
    return span.toDays() < 2
        ? span.toHours() + " h " + span.toMinutesPart() + " min"
        : span.toDays() + " days";
  }
}
