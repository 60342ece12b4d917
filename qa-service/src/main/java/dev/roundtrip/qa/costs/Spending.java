package dev.roundtrip.qa.costs;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** What all instances have spent lately, at hand for the budget whether or not Kafka is. */
public final class Spending {
  /** Longer than any zone's day. */
  public static final Duration MEMORY = Duration.ofHours(26);

  private final NavigableMap<Instant, Map<Tariff, UsageCounts>> quarters = new TreeMap<>();

  public synchronized void add(Instant time, Tariff tariff, UsageCounts tally) {
    quarters
        .computeIfAbsent(Quarters.startOf(time), quarter -> new HashMap<>())
        .merge(tariff, tally, UsageCounts::plus);
    quarters.headMap(time.minus(MEMORY)).clear();
  }

  public synchronized Bill since(Instant start) {
    Bill bill = new Bill();
    quarters.tailMap(start).values().forEach(tallies -> tallies.forEach(bill::add));
    return bill;
  }
}
