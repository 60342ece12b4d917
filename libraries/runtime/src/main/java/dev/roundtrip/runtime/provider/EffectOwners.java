package dev.roundtrip.runtime.provider;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/**
 * Finds the order that a payment or a label is for, where a list's item does not say. A page of a
 * hundred such items fails with any one of its reads. So the answers are kept, and each new try of
 * the page gets further.
 */
public final class EffectOwners {
  private static final int MAX_KEPT = 20_000;
  private static final Duration KEPT_FOR = Duration.ofHours(1);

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
    return orderId != null
        ? orderId
        : read.apply(effectId)
            .thenApply(
                found -> {
                  note(effectId, found);
                  return found;
                });
  }
}
