package dev.roundtrip.tables;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.tables.ReadOptions.DateOrder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Times as people and programs write them. */
final class Times {
  private static final int MAX_LENGTH = 80;
  private static final Pattern CLOCK_ALONE =
      Pattern.compile(
          "\\d{1,2}:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?(?: ?[AP]M)?", Pattern.CASE_INSENSITIVE);
  private static final Pattern FRACTION = Pattern.compile("0([.,]\\d+)?");
  private static final Pattern PARTS =
      Pattern.compile(
          "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?<date>.+?)"
              + "(?:(?:T|,? +|(?<=日))(?<clock>"
              + CLOCK_ALONE
              + ")"
              + " ?(?<zone>Z|UTC|GMT|JST|(?:UTC|GMT)?[+-]\\d\\d?(?::?\\d\\d)?)?(?:\\[[\\w/+-]+\\])?)?",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern COUNT = Pattern.compile("(\\d{5}|\\d{9,10}|\\d{12,13})([.,]\\d+)?");
  private static final Pattern DATE_PUNCTUATION = Pattern.compile("[-/., 年月日]+");
  private static final List<DateTimeFormatter> PLAIN_DATES =
      formats(
          "uuuu M d",
          "uuuuMMdd",
          "d MMM uuuu",
          "d MMMM uuuu",
          "MMM d uuuu",
          "MMMM d uuuu",
          "d MMM uu");
  private static final Map<DateOrder, List<DateTimeFormatter>> ORDERED_DATES =
      Map.of(DateOrder.DMY, formats("d M uuuu"), DateOrder.MDY, formats("M d uuuu"));
  private static final DateTimeFormatter CLOCK = clock("H:mm[:ss]", "");
  private static final DateTimeFormatter HALF_DAY_CLOCK = clock("h:mm[:ss]", "[ ]a");

  private Times() {}

  /** What the text means under each order of day and month that it allows. */
  static Map<DateOrder, Instant> readings(String text, ZoneId zone, LocalDate dayZero) {
    Map<DateOrder, Instant> readings = new EnumMap<>(DateOrder.class);
    if (text.length() <= MAX_LENGTH) {
      String plain = plain(text);
      for (DateOrder order : DateOrder.values()) {
        (COUNT.matcher(plain).matches()
                ? Optional.of(counted(plain, zone, dayZero))
                : written(plain, order, zone))
            .ifPresent(time -> readings.put(order, time));
      }
    }
    return readings;
  }

  /** A time of day alone, in words or as a spreadsheet's fraction of a day. */
  static Optional<LocalTime> clock(String text) {
    if (text.isEmpty() || text.length() > MAX_LENGTH) {
      return Optional.empty();
    }
    String plain = plain(text);
    if (FRACTION.matcher(plain).matches()) {
      return Optional.of(LocalTime.MIDNIGHT.plusSeconds(secondsIn(plain)));
    }
    try {
      return CLOCK_ALONE.matcher(plain).matches() ? Optional.of(clockOf(plain)) : Optional.empty();
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  private static String plain(String text) {
    return JapaneseTimes.westernised(Normalizer.normalize(text, Normalizer.Form.NFKC));
  }

  private static long secondsIn(String days) {
    return new BigDecimal(days.replace(',', '.'))
        .multiply(BigDecimal.valueOf(86_400))
        .setScale(0, RoundingMode.HALF_UP)
        .longValue();
  }

  /** The order of day and month, if the text can be read in only one. */
  static Optional<DateOrder> orderShownBy(String text) {
    Set<DateOrder> orders = readings(text, ZoneOffset.UTC, RowSource.DAY_ZERO).keySet();
    return orders.size() == 1 ? orders.stream().findAny() : Optional.empty();
  }

  /** A spreadsheet's days, or Unix seconds or milliseconds: their sizes are far apart. */
  private static Instant counted(String text, ZoneId zone, LocalDate dayZero) {
    BigDecimal count = new BigDecimal(text.replace(',', '.'));
    if (count.longValue() < 100_000) {
      return dayZero.atStartOfDay().plusSeconds(secondsIn(text)).atZone(zone).toInstant();
    }
    return Instant.ofEpochMilli(
        count.movePointRight(count.longValue() < 10_000_000_000L ? 3 : 0).longValue());
  }

  private static Optional<Instant> written(String text, DateOrder order, ZoneId usualZone) {
    Matcher parts = PARTS.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    try {
      LocalTime clock = clockOf(requireNonNullElse(parts.group("clock"), "0:00"));
      ZoneId zone = parts.group("zone") == null ? usualZone : zoneOf(parts.group("zone"));
      return dateOf(parts.group("date"), order)
          .map(date -> date.atTime(clock).atZone(zone).toInstant());
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  private static Optional<LocalDate> dateOf(String text, DateOrder order) {
    String date = DATE_PUNCTUATION.matcher(text).replaceAll(" ").strip();
    return Stream.concat(PLAIN_DATES.stream(), requireNonNull(ORDERED_DATES.get(order)).stream())
        .flatMap(format -> parse(date, format).stream())
        .filter(parsed -> parsed.getYear() > 0 && parsed.getYear() < 10_000)
        .findFirst();
  }

  private static Optional<LocalDate> parse(String date, DateTimeFormatter format) {
    try {
      return Optional.of(LocalDate.parse(date, format));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  private static LocalTime clockOf(String text) {
    boolean halfDay = Character.isLetter(text.charAt(text.length() - 1));
    return LocalTime.parse(text.replace(',', '.'), halfDay ? HALF_DAY_CLOCK : CLOCK);
  }

  private static ZoneId zoneOf(String text) {
    return ZoneId.of(text.toUpperCase(Locale.ROOT), Map.of("JST", "+09:00"));
  }

  private static List<DateTimeFormatter> formats(String... patterns) {
    return Stream.of(patterns).map(pattern -> finish(start(pattern))).toList();
  }

  private static DateTimeFormatter clock(String digits, String suffix) {
    return finish(
        start(digits).appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true).appendPattern(suffix));
  }

  private static DateTimeFormatterBuilder start(String pattern) {
    return new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern);
  }

  private static DateTimeFormatter finish(DateTimeFormatterBuilder format) {
    return format.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }
}
