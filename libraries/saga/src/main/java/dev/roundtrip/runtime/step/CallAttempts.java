package dev.roundtrip.runtime.step;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.runtime.step.Outcome.Pending;
import dev.roundtrip.runtime.step.Outcome.Unknown;
import dev.roundtrip.runtime.step.ProviderCall.Priority;
import dev.roundtrip.runtime.step.rules.CallResult;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.runtime.step.rules.Progress;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The calls for one order in its present phase. Kept in memory: a restart simply tries again. */
final class CallAttempts {
  private static final long FIRST_PAUSE_MS = 250;
  private static final long LONGEST_PAUSE_MS = Duration.ofSeconds(30).toMillis();
  private static final long SHORTEST_WATCH_MS = Duration.ofSeconds(5).toMillis();
  private static final long LONGEST_WATCH_MS = Duration.ofDays(1).toMillis();

  private @Nullable Phase phase;

  /** How many calls in this phase have settled nothing. */
  int count;

  /** Whether the provider is to blame for that, and not only our own queue. */
  boolean providerSlow;

  /** Whether the last call never left us. */
  boolean unsent;

  Instant notBefore = Instant.MIN;

  /** Whether a prompt came while the call was in flight. */
  private boolean woken;

  /** The least priority of the next call, if that takes the order forward. */
  private Priority asked = Priority.BACK;

  /** The one call that is planned or in flight. It may belong to an earlier phase. */
  @Nullable ProviderCall call;

  /** Starts afresh if the phase has changed. */
  void follow(Progress progress, Instant now) {
    if (progress.phase() != phase) {
      withdraw();
      phase = progress.phase();
      startAfresh();
      if (phase == Phase.WATCHING) {
        notBefore = afterPause(progress, now);
      }
    }
  }

  void startAfresh() {
    count = 0;
    providerSlow = false;
    unsent = false;
    notBefore = Instant.MIN;
  }

  void ended(Optional<CallResult> answer, Progress progress, Instant now) {
    call = null;
    unsent = answer.isEmpty();
    providerSlow |=
        answer
            .map(CallResult::outcome)
            .filter(outcome -> outcome instanceof Unknown || outcome instanceof Pending)
            .isPresent();
    notBefore = woken ? Instant.MIN : afterPause(progress, now);
    woken = false;
    count++;
  }

  /** Skips the pause before the next call. */
  void wake() {
    notBefore = Instant.MIN;
    woken = call != null;
  }

  /** Raises the priority of the next call. One that still queues lower down is planned again. */
  void hurry(Priority priority) {
    if (call != null && call.waiting() && !priority.above(call.priority)) {
      return;
    }
    withdraw();
    asked = priority.above(asked) ? priority : asked;
  }

  /** A repeat is not hurried, so calls that keep failing hold up no checkout. */
  Priority takePriority(Progress progress, Instant now) {
    Priority least = asked;
    asked = Priority.BACK;
    Priority forward = least.above(Priority.FORWARD) ? least : Priority.FORWARD;
    return switch (progress.phase()) {
      case PREPARING, STARTED -> Priority.FORWARD;
      case VERIFYING, CAPTURING -> forward;
      case CHECKING -> now.isBefore(requireNonNull(progress.context().payBy())) ? forward : least;
      default -> Priority.BACK;
    };
  }

  /** Whether the first call of this phase has yet to be answered. */
  boolean firstCallOpen() {
    return count == 0 && call != null;
  }

  void withdraw() {
    if (call != null && call.claim()) {
      call = null;
    }
  }

  /** With jitter, so that orders which failed together do not come back together. */
  private Instant afterPause(Progress progress, Instant now) {
    long longest =
        phase == Phase.WATCHING
            ? Math.min(
                Math.max(Duration.between(progress.since(), now).toMillis(), SHORTEST_WATCH_MS),
                LONGEST_WATCH_MS)
            : Math.min(FIRST_PAUSE_MS << Math.min(count, 16), LONGEST_PAUSE_MS);
    return now.plusMillis(ThreadLocalRandom.current().nextLong(longest / 2, longest));
  }
}
