package dev.roundtrip.qa.provider;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Keeps the calls to models to a number at a time. Others wait their turn, within bounds. */
public final class CallLimit {
  private static final int MAX_WAITING = 10_000;

  /** Completes with whether the call may be made. */
  private static final class Turn extends CompletableFuture<Boolean> {}

  private final Duration maxWait;
  private final Set<Turn> ahead = new LinkedHashSet<>();
  private final Set<Turn> behind = new LinkedHashSet<>();
  private int free;

  public CallLimit(int maxCalls, Duration maxWait) {
    this.maxWait = maxWait;
    this.free = maxCalls;
  }

  /**
   * Makes the call once there is room.
   *
   * @param urgent whether it goes before those that are not, in a queue of its own
   */
  public <A> CompletableFuture<A> inTurn(boolean urgent, Supplier<CompletableFuture<A>> call) {
    return queue(urgent ? ahead : behind)
        .thenCompose(
            granted ->
                granted
                    ? completedFuture(call)
                        .thenCompose(Supplier::get)
                        .whenComplete((answer, failure) -> passOn())
                    : failedFuture(
                        NoAnswerException.unsent(
                            NoAnswerException.Reason.OVERLOADED,
                            "Too many questions are waiting for the model. Send this one again.")));
  }

  private synchronized CompletableFuture<Boolean> queue(Set<Turn> waiting) {
    if (free > 0) {
      free--;
      return completedFuture(true);
    }
    if (waiting.size() >= MAX_WAITING) {
      return completedFuture(false);
    }
    Turn turn = new Turn();
    waiting.add(turn);
    return turn.completeOnTimeout(false, maxWait.toMillis(), TimeUnit.MILLISECONDS)
        .whenComplete((granted, never) -> leave(waiting, turn));
  }

  private synchronized void leave(Set<Turn> waiting, Turn turn) {
    waiting.remove(turn);
  }

  private synchronized void passOn() {
    Set<Turn> waiting = ahead.isEmpty() ? behind : ahead;
    if (waiting.isEmpty()) {
      free++;
      return;
    }
    Turn next = waiting.iterator().next();
    waiting.remove(next);
    // On another thread: calls that end at once, as past the budget, would nest without bound.
    ForkJoinPool.commonPool()
        .execute(
            () -> {
              if (!next.complete(true)) {
                passOn();
              }
            });
  }
}
