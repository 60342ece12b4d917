package dev.roundtrip.base;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Durations as people write them: {@code 250ms}, {@code 30s}, {@code 15m}, {@code 25h}, {@code 7d}.
 */
public final class Durations {
  private static final Pattern SPELLING = Pattern.compile("([0-9]{1,7})(ms|s|m|h|d)");
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "ms",
          ChronoUnit.MILLIS,
          "s",
          ChronoUnit.SECONDS,
          "m",
          ChronoUnit.MINUTES,
          "h",
          ChronoUnit.HOURS,
          "d",
          ChronoUnit.DAYS);

  private Durations() {}

  public static Optional<Duration> parse(String text) {
    Matcher parts = SPELLING.matcher(text);
    return parts.matches()
        ? Optional.of(Duration.of(Long.parseLong(parts.group(1)), UNITS.get(parts.group(2))))
        : Optional.empty();
  }
}
