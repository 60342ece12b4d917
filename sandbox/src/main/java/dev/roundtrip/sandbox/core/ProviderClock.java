package dev.roundtrip.sandbox.core;

import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.http.Reply;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** The providers' time, which can be moved forward. It stays moved after a restart. */
public final class ProviderClock implements InstantSource {
  private static final String AHEAD = "clockAheadMs";

  private final Books books;
  private volatile long aheadMs;

  public ProviderClock(Books books) {
    this.books = books;
    this.aheadMs = books.get(AHEAD, Long.class).orElse(0L);
  }

  public synchronized void advance(Duration by) {
    aheadMs = books.put(AHEAD, aheadMs + by.toMillis());
  }

  @Override
  public long millis() {
    return SteadyClock.SYSTEM.millis() + aheadMs;
  }

  @Override
  public Instant instant() {
    return Instant.ofEpochMilli(millis());
  }

  /** An answer that says what time the provider has. */
  public static Reply dated(Reply answer, long millis) {
    return answer.with(
        "Date",
        DateTimeFormatter.RFC_1123_DATE_TIME.format(
            Instant.ofEpochMilli(millis).atOffset(ZoneOffset.UTC)));
  }
}
