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
  private final Set<Turn> waiting = new LinkedHashSet<>();
  private int free;

  public CallLimit(int maxCalls, Duration maxWait) {
    this.maxWait = maxWait;
    this.free = maxCalls;
  }

  public <A> CompletableFuture<A> inTurn(Supplier<CompletableFuture<A>> call) {
    return queue()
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

  private synchronized CompletableFuture<Boolean> queue() {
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
        .whenComplete((granted, never) -> leave(turn));
  }

  private synchronized void leave(Turn turn) {
    waiting.remove(turn);
  }

  private synchronized void passOn() {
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
