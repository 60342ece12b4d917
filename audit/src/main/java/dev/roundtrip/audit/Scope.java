package dev.roundtrip.audit;

import dev.roundtrip.audit.books.ProviderCharge;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Period;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an audit is asked.
 *
 * @param at if given, all that happened from this time on is left out
 * @param provider the provider's own list of charges, to reconcile with
 * @param disregarded unreadable records that a person has found to be no events, each as {@code
 *     topic-partition@offset}
 */
public record Scope(
    Period period,
    @Nullable Instant at,
    @Nullable List<ProviderCharge> provider,
    Set<String> disregarded) {
  public Scope {
    if (at != null && provider != null) {
      throw new BadInputException(
          "A provider's list shows how things stand now, so it cannot be compared with an earlier time. Give a period instead.");
    }
  }

  public static Scope of(Period period) {
    return new Scope(period, null, null, Set.of());
  }
}
