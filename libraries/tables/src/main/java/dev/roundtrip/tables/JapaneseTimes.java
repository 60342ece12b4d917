package dev.roundtrip.tables;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Rewrites eras, weekdays and Japanese times of day in the forms that {@link Times} reads. */
final class JapaneseTimes {
  private static final Map<String, Integer> YEAR_BEFORE_ERA =
      Map.of("令和", 2018, "R", 2018, "平成", 1988, "H", 1988);
  private static final Pattern ERA = Pattern.compile("^(令和|平成|R|H) ?(元|\\d{1,2})(?=[-/.年])");
  private static final Pattern WEEKDAY =
      Pattern.compile(" ?(?:\\([月火水木金土日](?:曜日?)?\\)|[月火水木金土日]曜日?) ?");
  private static final Pattern CLOCK =
      Pattern.compile("(\\d{1,2})時(?: ?(\\d{1,2})分(?: ?(\\d{1,2})秒)?)?");
  private static final Pattern HALF_DAY =
      Pattern.compile("(?: ?(午前|午後) ?)?(\\d{1,2})(:\\d\\d(?::\\d\\d)?)(?: ?(午前|午後))?");

  private JapaneseTimes() {}

  static String westernised(String text) {
    String plain = ERA.matcher(text).replaceFirst(JapaneseTimes::year);
    plain = WEEKDAY.matcher(plain).replaceFirst(" ");
    plain = CLOCK.matcher(plain).replaceFirst(JapaneseTimes::clock);
    return HALF_DAY.matcher(plain).replaceFirst(JapaneseTimes::halfDay).strip();
  }

  private static String year(MatchResult era) {
    int year = era.group(2).equals("元") ? 1 : Integer.parseInt(era.group(2));
    return Integer.toString(requireNonNull(YEAR_BEFORE_ERA.get(era.group(1))) + year);
  }

  private static String clock(MatchResult clock) {
    return String.format(
        Locale.ROOT,
        "%s:%02d:%02d",
        clock.group(1),
        Integer.parseInt(requireNonNullElse(clock.group(2), "0")),
        Integer.parseInt(requireNonNullElse(clock.group(3), "0")));
  }

  /** The hour after noon or midnight is written as 0 or as 12. */
  private static String halfDay(MatchResult clock) {
    String half = clock.group(1) == null ? clock.group(4) : clock.group(1);
    if (half == null) {
      return clock.group();
    }
    String hour = Integer.parseInt(clock.group(2)) == 0 ? "12" : clock.group(2);
    return " " + hour + clock.group(3) + (half.equals("午前") ? " AM" : " PM");
  }
}
