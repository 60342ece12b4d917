package dev.roundtrip.order.http;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * Refuses orders unread while too many callers are waiting, and for a moment after one has been
 * refused for load, so that saying no takes little from the orders that were accepted.
 */
final class AdmissionControl {
  private static final long SHUT_NANOS = Duration.ofMillis(100).toNanos();

  /** It may be a repeat of an accepted order, so this cannot say that it was not placed. */
  private static final Reply NOT_READ =
      new Problem(429, "Too many orders are pending. Send this one again, with the same orderId.")
          .reply();

  private final int maxInside;
  private final AtomicInteger inside = new AtomicInteger();
  private volatile long shutUntil = System.nanoTime();

  AdmissionControl(int maxInside) {
    this.maxInside = maxInside;
  }

  CompletionStage<Reply> admit(Supplier<CompletionStage<Reply>> order) {
    if (System.nanoTime() - shutUntil < 0 || inside.get() >= maxInside) {
      return NOT_READ.now();
    }
    CompletionStage<Reply> answer = order.get();
    inside.incrementAndGet();
    return answer.whenComplete(
        (reply, thrown) -> {
          inside.decrementAndGet();
          if (thrown != null
              && requireNonNullElse(thrown.getCause(), thrown) instanceof Problem problem
              && problem.status() == 429) {
            shutUntil = System.nanoTime() + SHUT_NANOS;
          }
        });
  }
}
