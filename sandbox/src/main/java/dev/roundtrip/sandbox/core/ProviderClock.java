package dev.roundtrip.sandbox.core;

import dev.roundtrip.base.SteadyClock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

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
}
