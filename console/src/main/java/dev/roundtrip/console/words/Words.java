package dev.roundtrip.console.words;

import dev.roundtrip.base.Money;
import dev.roundtrip.base.SteadyClock;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.MessageFormat;
import java.text.NumberFormat;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One reader's language and clock. The sentences are in {@code words_*.properties}. */
public final class Words {
  public static final List<String> LANGUAGES = List.of("en", "ja");

  /** Between the amounts of several currencies. */
  public static final String PLUS = " + ";

  private final Locale locale;
  private final ZoneId zone;
  private final ResourceBundle bundle;

  public Words(String language, ZoneId zone) {
    this.locale = Locale.forLanguageTag(language);
    this.zone = zone;
    this.bundle = ResourceBundle.getBundle("dev.roundtrip.console.words", locale);
  }

  public String language() {
    return locale.getLanguage();
  }

  public ZoneId zone() {
    return zone;
  }

  public boolean has(String key) {
    return bundle.containsKey(key);
  }

  public String say(String key, @Nullable Object... values) {
    return new MessageFormat(bundle.getString(key), locale).format(values);
  }

  /** A sentence with a wording for each built-in step, and one for those that a shop adds. */
  public String about(String step, String key) {
    return has(key + "." + step) ? say(key + "." + step) : say(key, step);
  }

  /** The name of a step, a status, an event and so on. One that is not ours stays as it is. */
  public String name(String kind, String code) {
    return has(kind + "." + code) ? say(kind + "." + code) : code;
  }

  /** A provider's code, explained if it is a common one. */
  public String code(String code) {
    String kind = code.matches("http_5\\d\\d") ? "http_5xx" : code;
    return has("code." + kind) ? say("code", say("code." + kind), code) : code;
  }

  /** Whether the reader is shown a service's own sentences, which are in English. */
  public boolean readsEnglish() {
    return language().equals("en");
  }

  public String sentences(List<String> sentences) {
    return String.join(say("joint.sentences"), sentences);
  }

  public String number(long number) {
    return NumberFormat.getIntegerInstance(locale).format(number);
  }

  /** Such as {@code 1 order} and {@code 1,200 orders}. */
  public String count(long number, String noun) {
    return say("count." + noun + (number == 1 ? ".one" : ""), number);
  }

  public String percent(long part, long whole) {
    return NumberFormat.getPercentInstance(locale).format(whole == 0 ? 0 : (double) part / whole);
  }

  public String money(long minorUnits, String currency) {
    BigDecimal amount = Money.major(minorUnits, currency);
    return spell(amount, currency, 0, amount.scale());
  }

  /** Several currencies' amounts in minor units. */
  public String money(Map<String, Long> amounts) {
    StringJoiner all = new StringJoiner(PLUS).setEmptyValue(say("money.none"));
    new TreeMap<>(amounts).forEach((currency, amount) -> all.add(money(amount, currency)));
    return all.toString();
  }

  /** What calls cost. One costs less than any coin, so small sums keep three digits. */
  public String cost(@Nullable BigDecimal amount, String currency) {
    return amount == null ? say("money.unpriced") : spell(amount, currency, 0, decimalsOf(amount));
  }

  /** The same with so many decimals, for a figure that stands among others. */
  public String cost(@Nullable BigDecimal amount, String currency, int decimals) {
    return amount == null ? say("money.unpriced") : spell(amount, currency, decimals, decimals);
  }

  /** How many decimals show a cost's first three digits. Never three, which look like thousands. */
  public static int decimalsOf(BigDecimal cost) {
    int needed = 3 - (cost.precision() - cost.scale());
    return needed == 3 ? 4 : needed;
  }

  private String spell(BigDecimal amount, String code, int leastDecimals, int mostDecimals) {
    Currency currency = Currency.getInstance(code);
    String ownWording = "money." + code;
    NumberFormat format =
        has(ownWording)
            ? NumberFormat.getNumberInstance(locale)
            : NumberFormat.getCurrencyInstance(locale);
    int usual = Math.max(leastDecimals, currency.getDefaultFractionDigits());
    format.setCurrency(currency);
    format.setRoundingMode(RoundingMode.HALF_UP);
    format.setMinimumFractionDigits(usual);
    format.setMaximumFractionDigits(Math.max(usual, mostDecimals));
    return has(ownWording) ? say(ownWording, format.format(amount)) : format.format(amount);
  }

  public String currency(String code) {
    return say("code", Currency.getInstance(code).getDisplayName(locale), code);
  }

  public String span(Duration span) {
    if (span.toSeconds() < 1) {
      return say("span.millis", Math.max(0, span.toMillis()));
    }
    if (span.toMinutes() < 2) {
      return say("span.seconds", span.toSeconds());
    }
    if (span.toHours() < 1) {
      return say("span.minutes", span.toMinutes());
    }
    return span.toDays() < 2
        ? say("span.hours", span.toHours(), span.toMinutesPart())
        : say("span.days", span.toDays());
  }

  public String since(Instant time) {
    return span(Duration.between(time, SteadyClock.now()));
  }

  /** With its date, unless that is today. */
  public String time(Instant time) {
    boolean today = LocalDate.ofInstant(time, zone).equals(LocalDate.now(zone));
    return format(today ? "clock" : "time", time.atZone(zone));
  }

  /** By one of the {@code format.*} patterns. */
  public String format(String pattern, TemporalAccessor time) {
    return DateTimeFormatter.ofPattern(bundle.getString("format." + pattern), locale).format(time);
  }
}
