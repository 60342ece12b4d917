package dev.roundtrip.runtime.provider;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/**
 * Finds the order that a payment or a label is for, where a list's item does not say. A page of a
 * hundred such items fails with any one of its reads. So a read is repeated, since the provider has
 * just answered for the list, and its answer is kept for the page's next try.
 */
public final class EffectOwners {
  private static final int MAX_KEPT = 20_000;
  private static final Duration KEPT_FOR = Duration.ofHours(1);
  private static final int MAX_TRIES = 6;
  private static final long BETWEEN_TRIES_MS = 100;

  private final Function<String, CompletionStage<Optional<String>>> read;
  private final Cache<String, CompletionStage<Optional<String>>> known =
      Caffeine.newBuilder().maximumSize(MAX_KEPT).expireAfterWrite(KEPT_FOR).build();

  /** {@code read} asks the provider, and gives no order for somebody else's effect. */
  public EffectOwners(Function<String, CompletionStage<Optional<String>>> read) {
    this.read = read;
  }

  /** For an effect that another list has shown. */
  public void note(String effectId, Optional<String> orderId) {
    known.put(effectId, completedFuture(orderId));
  }

  public CompletionStage<Optional<String>> of(String effectId) {
    CompletionStage<Optional<String>> orderId = known.getIfPresent(effectId);
    return orderId != null ? orderId : ask(effectId, 1);
  }

  private CompletionStage<Optional<String>> ask(String effectId, int tries) {
    return read.apply(effectId)
        .thenApply(
            found -> {
              note(effectId, found);
              return found;
            })
        .exceptionallyComposeAsync(
            failure ->
                tries < MAX_TRIES && failure.getCause() instanceof Trouble it && !it.turnedAway()
                    ? ask(effectId, tries + 1)
                    : failedFuture(failure),
            delayedExecutor(BETWEEN_TRIES_MS, MILLISECONDS));
  }
}
