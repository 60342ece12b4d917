package dev.roundtrip.sandbox.core;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.roundtrip.runtime.http.Fields;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** The faults in force, and what they do to a call. A restart clears them. */
public final class Faults {
  private final CallCounts counts = new CallCounts();
  private volatile Map<FaultTarget, Fault> inForce = Map.of();

  /** Of the calls made here. Whoever takes a call that has no fault counts it. */
  public CallCounts counts() {
    return counts;
  }

  public Map<FaultTarget, Fault> inForce() {
    return inForce;
  }

  /** Replaces every fault with those of a JSON body, or changes nothing if it is wrong. */
  public void replace(byte[] json) {
    Fields body =
        Fields.parse(
            json, FaultTarget.FALLIBLE.stream().map(FaultTarget::spelling).toArray(String[]::new));
    Map<FaultTarget, Fault> faults = new EnumMap<>(FaultTarget.class);
    for (FaultTarget operation : FaultTarget.FALLIBLE) {
      if (body.has(operation.spelling())) {
        faults.put(operation, Fault.read(body, operation));
      }
    }
    inForce = Collections.unmodifiableMap(faults);
  }

  /**
   * Makes one call: on this thread, unless it has latency. At most one supplier runs, and a call
   * without an answer never completes.
   *
   * @param effect does the work and gives the usual answer
   * @param refusal gives a final no
   * @param outage gives the answer of a provider that is down
   */
  public <T> CompletionStage<T> call(
      FaultTarget operation, Supplier<T> effect, Supplier<T> refusal, Supplier<T> outage) {
    return call(operation, effect, refusal, outage, () -> {});
  }

  /** The same, and runs {@code ended} when the provider is done with the call, answered or not. */
  public <T> CompletionStage<T> call(
      FaultTarget operation,
      Supplier<T> effect,
      Supplier<T> refusal,
      Supplier<T> outage,
      Runnable ended) {
    counts.count(operation);
    Fault set = inForce.getOrDefault(operation, Fault.NONE);
    Fault fault = ThreadLocalRandom.current().nextDouble() < set.rate() ? set : Fault.NONE;
    return after(fault.latencyMs())
        .thenCompose(
            waited -> {
              try {
                return switch (fault.mode()) {
                  case OK -> completedFuture(effect.get());
                  case REFUSE -> completedFuture(refusal.get());
                  case DOWN -> completedFuture(outage.get());
                  case HANG -> new CompletableFuture<T>();
                  case LOSE_ANSWER -> {
                    T unused = effect.get();
                    yield new CompletableFuture<T>();
                  }
                };
              } finally {
                ended.run();
              }
            });
  }

  private static CompletableFuture<Boolean> after(long millis) {
    return millis == 0
        ? completedFuture(true)
        : new CompletableFuture<Boolean>().completeOnTimeout(true, millis, MILLISECONDS);
  }
}
