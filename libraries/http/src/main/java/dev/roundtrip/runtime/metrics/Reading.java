package dev.roundtrip.runtime.metrics;

import dev.roundtrip.base.SteadyClock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One number at the moment of a scrape. Readings with the same name and labels add up.
 *
 * @param name as Prometheus shows it; one that ends in {@code _total} is a counter
 * @param labels names and values in turn
 */
public record Reading(String name, double value, List<String> labels) {
  public static Reading of(String name, double value, String... labels) {
    return new Reading(name, value, List.of(labels));
  }

  /** The seconds since a time, or 0 if there is none. */
  public static Reading age(String name, Optional<Instant> since) {
    return of(
        name, since.map(time -> Duration.between(time, SteadyClock.now()).toSeconds()).orElse(0L));
  }
}
