package dev.roundtrip.base;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of time, open at an end that is absent.
 *
 * @param to the first instant that is no longer part of it
 * @param zone in which people gave it, and want to read times
 */
public record Period(@Nullable Instant from, @Nullable Instant to, ZoneId zone) {
  public static final Period ALWAYS = new Period(null, null, ZoneOffset.UTC);

  public Period {
    if (from != null && to != null && !from.isBefore(to)) {
      throw new BadInputException(
          "The period ends (%s) before it starts (%s).".formatted(to, from));
    }
  }

  /**
   * Each end is a month, a day, a time, or how long ago ({@code 15m}). A month or a day counts
   * whole, at either end. The zone is UTC unless given.
   */
  public static Period parse(
      @Nullable String from, @Nullable String to, @Nullable String zoneName) {
    ZoneId zone = zone(zoneName);
    return new Period(
        from == null ? null : startOf(from, zone), to == null ? null : endOf(to, zone), zone);
  }

  /** The time itself, or the start of a day or a month. */
  public static Instant startOf(String text, ZoneId zone) {
    return instant(text, zone, 0);
  }

  /** The time itself, or the end of a day or a month. */
  public static Instant endOf(String text, ZoneId zone) {
    return instant(text, zone, 1);
  }

  private static Instant instant(String given, ZoneId zone, int later) {
    String text = given.strip().replace('/', '-').replace(' ', 'T');
    Optional<Duration> ago = Durations.parse(text);
    try {
      if (ago.isPresent()) {
        return SteadyClock.now().minus(ago.get());
      }
      if (text.matches("\\d{4}-\\d\\d")) {
        return YearMonth.parse(text).plusMonths(later).atDay(1).atStartOfDay(zone).toInstant();
      }
      if (!text.contains("T")) {
        return LocalDate.parse(text).plusDays(later).atStartOfDay(zone).toInstant();
      }
      return text.matches(".*T[\\d:.]*")
          ? LocalDateTime.parse(text).atZone(zone).toInstant()
          : OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeException e) {
      throw new BadInputException(
          "\"%s\" is not a time. Write 2026-11, 2026-11-30, 2026-11-30T18:00, 2026-11-30T09:00Z, or 15m for 15 minutes ago."
              .formatted(given));
    }
  }

  private static ZoneId zone(@Nullable String name) {
    try {
      return ZoneId.of(requireNonNullElse(name, "UTC"));
    } catch (DateTimeException e) {
      throw new BadInputException(
          "\"%s\" is not a time zone. Write Asia/Tokyo, UTC or +09:00.".formatted(name));
    }
  }

  public boolean contains(Instant time) {
    return (from == null || !time.isBefore(from)) && (to == null || time.isBefore(to));
  }

  /** The time as a clock in this period's zone shows it, with its offset. */
  public String local(Instant time) {
    return java.time.format.DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
        time.truncatedTo(java.time.temporal.ChronoUnit.SECONDS).atZone(zone));
  }

  @Override
  public String toString() {
    return (from == null ? "from the start" : "from " + local(from))
        + (to == null ? " to the last event" : " until " + local(to));
  }
}
