package dev.roundtrip.qa.http;

import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.qa.catalog.Policy;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Request;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Currency;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Zones, currencies, times and amounts, as requests spell them. */
final class Values {
  private static final BigDecimal MAX_AMOUNT = new BigDecimal("1000000000000");
  private static final int MAX_DECIMALS = 12;

  private Values() {}

  /** The zone that the request names, or else the shop's. */
  static ZoneId zoneOf(Request request, Policy policy) {
    return request.query(QuestionApi.ZONE).map(text -> zone("zone", text)).orElse(policy.zone());
  }

  static <E extends Enum<E>> Optional<E> choiceOf(
      Request request, Parameter parameter, Class<E> type) {
    Map<String, E> choices = new LinkedHashMap<>();
    EnumSet.allOf(type).forEach(each -> choices.put(each.name().toLowerCase(Locale.ROOT), each));
    return request
        .query(parameter)
        .map(
            text ->
                Optional.ofNullable(choices.get(text.toLowerCase(Locale.ROOT)))
                    .orElseThrow(
                        () ->
                            Problem.invalid(
                                parameter.name(),
                                "must be one of " + String.join(", ", choices.keySet()))));
  }

  static ZoneId zone(String field, String text) {
    try {
      return ZoneId.of(text.replace(' ', '+'));
    } catch (DateTimeException e) {
      throw Problem.invalid(field, "must be a time zone such as Asia/Tokyo or UTC");
    }
  }

  static String currency(String field, String text) {
    try {
      return Currency.getInstance(text.toUpperCase(Locale.ROOT)).getCurrencyCode();
    } catch (IllegalArgumentException e) {
      throw Problem.invalid(field, "must be a currency's code, such as JPY or USD");
    }
  }

  static BigDecimal amount(String field, BigDecimal value) {
    BigDecimal amount = value.stripTrailingZeros();
    if (amount.signum() < 0 || amount.scale() > MAX_DECIMALS || amount.compareTo(MAX_AMOUNT) > 0) {
      throw Problem.invalid(
          field, "must be a number from 0 to " + MAX_AMOUNT + ", with up to 12 decimals");
    }
    return amount.setScale(Math.max(0, amount.scale()));
  }
}
