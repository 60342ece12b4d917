package dev.roundtrip.runtime.step;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.step.rules.Operation;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Fetches client secrets from the provider, within the step's limits. Requests for one order that
 * come close together share a call, and nothing is kept for longer than that.
 */
final class SecretFetcher {
  private static final Duration MAX_WAIT = Duration.ofSeconds(10);
  private static final Duration SHARED_FOR = Duration.ofSeconds(2);
  private static final int MAX_FETCHES = 10_000;

  private final Step step;
  private final Dispatcher dispatcher;
  private final Map<String, CompletableFuture<String>> byOrder = new ConcurrentHashMap<>();

  SecretFetcher(Step step, Dispatcher dispatcher) {
    this.step = step;
    this.dispatcher = dispatcher;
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
    AtomicReference<String> given = new AtomicReference<>();
    Call call =
        new Call(
            Operation.LOOK_UP,
            Call.Priority.CHECKOUT,
            false,
            Instant.MAX,
            MAX_WAIT,
            answer -> {
              String value = given.get();
              if (value == null) {
                // First, so that whoever asks again gets a new call.
                forget.run();
                secret.cancel(false);
              } else {
                secret.complete(value);
              }
            });
    var unused =
        secret
            .orTimeout(MAX_WAIT.toMillis(), MILLISECONDS)
            .whenComplete(
                (value, failure) -> {
                  if (failure == null) {
                    CompletableFuture.delayedExecutor(
                            SHARED_FOR.toMillis(), MILLISECONDS, Runnable::run)
                        .execute(forget);
                  } else {
                    call.claim();
                    forget.run();
                  }
                });
    dispatcher.submit(call, () -> step.lookUpWithSecret(work, given::set));
  }
}
