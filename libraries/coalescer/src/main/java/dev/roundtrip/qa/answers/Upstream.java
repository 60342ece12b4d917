package dev.roundtrip.qa.answers;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Makes one call.
 *
 * @param <P> a piece of its answer
 * @param <A> the whole answer
 */
@FunctionalInterface
public interface Upstream<P, A> {
  /**
   * Returns at once, and passes on any pieces as they come. It must bound both their number and its
   * time.
   */
  CompletableFuture<A> call(Consumer<P> pieces);
}
