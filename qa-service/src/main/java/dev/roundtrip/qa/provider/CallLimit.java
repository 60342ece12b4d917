package dev.roundtrip.qa.provider;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.roundtrip.qa.answers.Answer;
import dev.roundtrip.qa.answers.Model;
import dev.roundtrip.qa.answers.Prompt;
import dev.roundtrip.qa.answers.TokenCount;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;

/** Keeps a model to a number of calls at a time. Others wait their turn, within bounds. */
public final class CallLimit implements Model {
  private static final int MAX_WAITING = 10_000;

  /** Completes with whether the call may be made. */
  private static final class Turn extends CompletableFuture<Boolean> {}

  private final Model model;
  private final Duration maxWait;
  private final Set<Turn> waiting = new LinkedHashSet<>();
  private int free;

  public CallLimit(Model model, int maxCalls, Duration maxWait) {
    this.model = model;
    this.maxWait = maxWait;
    this.free = maxCalls;
  }

  @Override
  public CompletableFuture<Answer> answer(Prompt prompt) {
    return queue()
        .thenCompose(
            granted ->
                granted
                    ? model.answerOrFail(prompt).whenComplete((answer, failure) -> passOn())
                    : failedFuture(
                        new NoAnswerException(
                            NoAnswerException.Reason.OVERLOADED,
                            "Too many questions are waiting for the model. Send this one again.",
                            TokenCount.NONE)));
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
