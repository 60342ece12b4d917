package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.step.rules.CallResult;
import dev.roundtrip.runtime.step.rules.Operation;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** One provider call, from its planning to its answer. Until it is sent it can be withdrawn. */
final class ProviderCall {
  /** Who waits for a call, the most urgent first. */
  enum Priority {
    /** A buyer cannot pay without its answer. */
    CHECKOUT,
    /** A person has just acted, and waits for the order to go on. */
    AWAITED,
    FORWARD,
    /** It undoes an order or ends its wait. These calls have a lane of their own. */
    BACK;

    boolean above(Priority other) {
      return compareTo(other) < 0;
    }
  }

  private final AtomicBoolean claimed = new AtomicBoolean();

  final Operation operation;
  final Priority priority;
  final boolean repeated;
  final Instant notAfter;
  final Duration timeout;
  final Consumer<Optional<CallResult>> onEnd;

  /**
   * Plans a call.
   *
   * @param notAfter when it is no longer sent, however long it has queued or the process has stood
   * @param onEnd gets the answer, or nothing if the call could not be sent; any thread may call it
   */
  ProviderCall(
      Operation operation,
      Priority priority,
      boolean repeated,
      Instant notAfter,
      Duration timeout,
      Consumer<Optional<CallResult>> onEnd) {
    this.operation = operation;
    this.priority = priority;
    this.repeated = repeated;
    this.notAfter = notAfter;
    this.timeout = timeout;
    this.onEnd = onEnd;
  }

  /** Sending and withdrawing both claim the call, and only the first succeeds. */
  boolean claim() {
    return claimed.compareAndSet(false, true);
  }

  boolean waiting() {
    return !claimed.get();
  }
}
