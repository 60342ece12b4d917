package dev.roundtrip.runtime.step;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.metrics.Reading;
import dev.roundtrip.runtime.step.CallQueue.Queued;
import dev.roundtrip.runtime.step.Outcome.Blocked;
import dev.roundtrip.runtime.step.Outcome.Unknown;
import dev.roundtrip.runtime.step.rules.CallResult;
import dev.roundtrip.runtime.step.rules.Operation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes a step's provider calls on a thread of its own, within its limits. */
final class Dispatcher implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
  private static final Duration MAX_QUIET = Duration.ofSeconds(30);

  /** The provider's latest answer that settled nothing, and since when its answers have been so. */
  record Trouble(String code, Instant since, Instant latest) {}

  private record CallKind(Operation operation, Class<? extends Outcome> outcome) {}

  private final String step;
  private final CallQueue queue;
  private final Thread thread;
  private final Map<Operation, Trouble> troubles = new ConcurrentHashMap<>();
  private final Set<RunId> heldUp = ConcurrentHashMap.newKeySet();
  private final Map<CallKind, LongAdder> calls = new ConcurrentHashMap<>();

  Dispatcher(String step, Limits limits) {
    this.step = step;
    this.queue = new CallQueue(limits);
    this.thread = new Thread(this::run, step + "-calls");
    thread.setDaemon(true);
    thread.start();
  }

  void limitTo(DoubleSupplier shareOfRate) {
    queue.limitTo(shareOfRate);
  }

  void submit(ProviderCall call, Supplier<CompletionStage<Outcome>> send) {
    queue.add(new Queued(call, send));
  }

  /** Kept for each operation, because a provider may create payments well and confirm none. */
  Optional<Trouble> trouble() {
    return troubles.values().stream()
        .filter(Dispatcher::current)
        .min(Comparator.comparing(Trouble::since));
  }

  /** The run has had an answer that settled nothing, and waits for a better one. */
  void holdsUp(RunId run) {
    heldUp.add(run);
  }

  /**
   * An outage is over once it holds nothing up. An operation that failed in it may not be called
   * again until the next one, which must not inherit its time.
   */
  void releases(RunId run) {
    if (heldUp.remove(run) && heldUp.isEmpty()) {
      troubles.clear();
    }
  }

  List<Reading> readings() {
    List<Reading> readings = new ArrayList<>();
    calls.forEach(
        (kind, count) ->
            readings.add(
                Reading.of(
                    "roundtrip_provider_calls_total",
                    count.doubleValue(),
                    "step",
                    step,
                    "operation",
                    kind.operation().name().toLowerCase(Locale.ROOT),
                    "outcome",
                    kind.outcome().getSimpleName().toLowerCase(Locale.ROOT))));
    return readings;
  }

  /** A call that still mattered would have been tried again by now. */
  private static boolean current(Trouble trouble) {
    return trouble.latest().plus(MAX_QUIET.multipliedBy(2)).isAfter(SteadyClock.now());
  }

  private void run() {
    try {
      while (true) {
        send(queue.take());
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  private void send(Queued queued) {
    ProviderCall call = queued.call();
    Instant sentAt = Instant.ofEpochMilli(SteadyClock.SYSTEM.millis());
    if (sentAt.isAfter(call.notAfter)) {
      end(call, Optional.empty());
      return;
    }
    CompletableFuture<Outcome> outcome =
        completedFuture(queued).thenCompose(each -> each.send().get());
    if (!outcome.isDone()) {
      outcome =
          outcome.completeOnTimeout(
              new Unknown("timeout"), call.timeout.toMillis(), TimeUnit.MILLISECONDS);
    }
    var unused =
        outcome
            .thenApply(Objects::requireNonNull)
            .exceptionally(this::unknown)
            .thenAccept(
                result -> {
                  note(call, result, sentAt);
                  end(call, Optional.of(new CallResult(call.operation, result, sentAt)));
                });
  }

  /** The message may quote a request, so only the kind of failure is logged. */
  private Outcome unknown(Throwable thrown) {
    Throwable cause = requireNonNullElse(thrown.getCause(), thrown);
    LOG.warn("A call of step {} threw {}", step, cause.getClass().getName());
    return new Unknown("error");
  }

  private void note(ProviderCall call, Outcome outcome, Instant sentAt) {
    Operation operation = call.operation;
    calls
        .computeIfAbsent(new CallKind(operation, outcome.getClass()), first -> new LongAdder())
        .increment();
    String code = outcome instanceof Unknown unknown ? unknown.code() : null;
    if (outcome instanceof Blocked blocked) {
      code = blocked.code();
      queue.keepQuiet(call, Collections.min(List.of(blocked.retryAfter(), MAX_QUIET)));
    }
    if (code == null) {
      troubles.remove(operation);
    } else {
      troubles.merge(
          operation,
          new Trouble(code, sentAt, SteadyClock.now()),
          (old, fresh) ->
              new Trouble(fresh.code(), current(old) ? old.since() : sentAt, fresh.latest()));
    }
  }

  private void end(ProviderCall call, Optional<CallResult> answer) {
    queue.ended(call);
    call.onEnd.accept(answer);
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
