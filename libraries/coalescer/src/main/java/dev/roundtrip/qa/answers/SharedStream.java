package dev.roundtrip.qa.answers;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * All that one call has said so far. It has one writer, which never waits, and readers that each
 * keep only their place in it. So a reader that is slow or gone costs the others nothing.
 */
final class SharedStream<P, A> {
  private static final int MAX_PIECES_AT_ONCE = 64;

  private final List<P> pieces = new ArrayList<>();
  private final CompletableFuture<A> whole = new CompletableFuture<>();
  private CompletableFuture<Boolean> changed = new CompletableFuture<>();
  private boolean ended;

  void add(P piece) {
    CompletableFuture<Boolean> waiting;
    synchronized (this) {
      if (ended) {
        return;
      }
      pieces.add(piece);
      waiting = changed;
      changed = new CompletableFuture<>();
    }
    waiting.complete(true);
  }

  void end(@Nullable A answer, @Nullable Throwable failure) {
    CompletableFuture<Boolean> waiting;
    synchronized (this) {
      ended = true;
      waiting = changed;
    }
    if (failure == null) {
      whole.complete(answer);
    } else {
      whole.completeExceptionally(failure);
    }
    waiting.complete(true);
  }

  CompletableFuture<A> whole() {
    return whole;
  }

  synchronized List<P> soFar() {
    return List.copyOf(pieces);
  }

  synchronized boolean endsAt(int place) {
    return whole.isDone() && place == pieces.size();
  }

  /** Some pieces from that place on, once there are any; none if the stream ends there. */
  synchronized CompletableFuture<List<P>> from(int place) {
    if (place < pieces.size() || whole.isDone()) {
      int end = Math.min(pieces.size(), place + MAX_PIECES_AT_ONCE);
      return completedFuture(List.copyOf(pieces.subList(place, end)));
    }
    return changed.thenCompose(more -> from(place));
  }
}
