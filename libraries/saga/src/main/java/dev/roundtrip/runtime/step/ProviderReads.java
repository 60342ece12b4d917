package dev.roundtrip.runtime.step;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.step.rules.CallResult;
import dev.roundtrip.runtime.step.rules.Operation;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Asks the provider for what a request waits for, within the step's limits. Nothing is kept. */
public final class ProviderReads {
  private static final Duration MAX_WAIT = Duration.ofSeconds(10);
  private static final int MAX_WAITING = 10_000;
  private static final Outcome TIMED_OUT = new Outcome.Unknown("timeout");

  /** The call's outcome, and what it handed over besides. */
  public record Read<T>(Outcome outcome, Optional<T> value) {
    /** Why the provider has not answered, if it has not. */
    public Optional<String> trouble() {
      if (outcome instanceof Outcome.Blocked blocked) {
        return Optional.of(blocked.code());
      }
      return outcome instanceof Outcome.Unknown unknown
          ? Optional.of(unknown.code())
          : Optional.empty();
    }
  }

  private final Step step;
  private final Dispatcher dispatcher;
  private final Semaphore room = new Semaphore(MAX_WAITING);

  ProviderReads(Step step, Dispatcher dispatcher) {
    this.step = step;
    this.dispatcher = dispatcher;
  }

  <T> CompletionStage<Read<T>> read(
      ProviderCall.Priority priority, BiFunction<Step, Consumer<T>, CompletionStage<Outcome>> ask) {
    if (!room.tryAcquire()) {
      return CompletableFuture.failedStage(
          new Problem(429, "Too many requests wait for the provider. Ask again."));
    }
    CompletableFuture<Outcome> answered = new CompletableFuture<>();
    AtomicReference<T> given = new AtomicReference<>();
    ProviderCall call =
        new ProviderCall(
            Operation.LOOK_UP,
            priority,
            false,
            Instant.MAX,
            MAX_WAIT,
            answer -> answered.complete(answer.map(CallResult::outcome).orElse(TIMED_OUT)));
    dispatcher.submit(call, () -> ask.apply(step, given::set));
    return answered
        .completeOnTimeout(TIMED_OUT, MAX_WAIT.toMillis(), MILLISECONDS)
        .thenApply(
            outcome -> {
              // Withdraws a call that still queues.
              call.claim();
              room.release();
              return new Read<>(outcome, Optional.ofNullable(given.get()));
            });
  }
}
