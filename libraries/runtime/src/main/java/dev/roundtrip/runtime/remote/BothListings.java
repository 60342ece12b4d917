package dev.roundtrip.runtime.remote;

import dev.roundtrip.runtime.step.Listing;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/**
 * The former provider is listed only while it may have had new effects, so that one which has gone
 * for good holds up no start. Its orders are looked at before they are dispatched.
 */
record BothListings(Optional<Listing> current, Listing former, Instant until) implements Listing {
  private static final String OF_FORMER = "former ";

  /** An order can wait this long for its effect, unless that is a part's. */
  private static final Duration LATE_EFFECTS = Duration.ofDays(1);

  @Override
  public CompletionStage<Page> since(Instant from, String position) {
    if (position.startsWith(OF_FORMER)) {
      return former
          .since(from, position.substring(OF_FORMER.length()))
          .thenApply(
              page ->
                  new Page(
                      page.effects(),
                      page.changes(),
                      page.next() == null ? null : OF_FORMER + page.next()));
    }
    return current
        .orElse(Listing.EMPTY)
        .since(from, position)
        .thenApply(
            page ->
                page.next() == null && from.isBefore(until.plus(LATE_EFFECTS))
                    ? new Page(page.effects(), page.changes(), OF_FORMER)
                    : page);
  }

  @Override
  public Instant coversFrom() {
    return current.isPresent() ? until : Instant.ofEpochMilli(Long.MAX_VALUE);
  }
}
