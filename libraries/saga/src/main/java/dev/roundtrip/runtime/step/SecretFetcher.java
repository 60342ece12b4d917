package dev.roundtrip.runtime.step;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.roundtrip.runtime.http.Problem;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Fetches client secrets from the provider, within the step's limits. Requests for one order that
 * come close together share a call, and nothing is kept for longer than that.
 */
final class SecretFetcher {
  private static final Duration SHARED_FOR = Duration.ofSeconds(2);
  private static final int MAX_FETCHES = 10_000;

  private final ProviderReads reads;
  private final Map<String, CompletableFuture<String>> byOrder = new ConcurrentHashMap<>();

  SecretFetcher(ProviderReads reads) {
    this.reads = reads;
  }

  /** It fails with a {@link Problem} if the provider does not give the secret in time. */
  CompletionStage<String> fetch(Work work) {
    if (byOrder.size() >= MAX_FETCHES) {
      throw new Problem(429, "Too many payments are being fetched. Ask again.");
    }
    CompletableFuture<String> secret = new CompletableFuture<>();
    CompletableFuture<String> shared = byOrder.putIfAbsent(work.orderId(), secret);
    if (shared == null) {
      send(work, secret);
    }
    return (shared == null ? secret : shared)
        .exceptionally(
            any -> {
              throw new Problem(
                  503, "The provider did not give the payment. The order still waits; ask again.");
            });
  }

  private void send(Work work, CompletableFuture<String> secret) {
    Runnable forget = () -> byOrder.remove(work.orderId(), secret);
    var unused =
        reads
            .<String>read(
                ProviderCall.Priority.CHECKOUT, (step, given) -> step.lookUpWithSecret(work, given))
            .thenApply(read -> read.value().orElseThrow())
            .whenComplete(
                (value, failure) -> {
                  if (failure == null) {
                    secret.complete(value);
                    CompletableFuture.delayedExecutor(
                            SHARED_FOR.toMillis(), MILLISECONDS, Runnable::run)
                        .execute(forget);
                  } else {
                    // First, so that whoever asks again gets a new call.
                    forget.run();
                    secret.cancel(false);
                  }
                });
  }
}
