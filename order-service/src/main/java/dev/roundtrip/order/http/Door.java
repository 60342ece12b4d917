package dev.roundtrip.order.http;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Once an order has been refused for load, refuses those of the next moment unread, so that saying
 * no takes little from the orders that were accepted.
 */
final class Door {
  private static final long SHUT_NANOS = Duration.ofMillis(100).toNanos();

  private record Shut(long until, CompletionStage<Reply> refusal) {}

  private volatile @Nullable Shut shut;

  CompletionStage<Reply> admit(Supplier<CompletionStage<Reply>> order) {
    Shut last = shut;
    if (last != null && System.nanoTime() - last.until() < 0) {
      return last.refusal();
    }
    return order
        .get()
        .whenComplete(
            (reply, thrown) -> {
              if (thrown != null
                  && requireNonNullElse(thrown.getCause(), thrown) instanceof Problem problem
                  && problem.status() == 429) {
                shut = new Shut(System.nanoTime() + SHUT_NANOS, problem.reply().now());
              }
            });
  }
}
