package dev.roundtrip.qa.answers;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * One caller's view of a shared call: the pieces from the first on, whenever the caller joined, and
 * the whole answer. Dropping it, or cancelling what it returns, cancels nothing.
 *
 * @param <P> a piece of an answer
 * @param <A> a whole answer
 */
public final class StreamReader<P, A> {
  private final SharedStream<P, A> stream;
  private final Source source;
  private volatile int place;

  StreamReader(SharedStream<P, A> stream, Source source) {
    this.stream = stream;
    this.source = source;
  }

  /** {@link Source#MODEL} for the caller who made the call. */
  public Source source() {
    return source;
  }

  /**
   * The next pieces, once there are any, or none at the end. Call it again only when it has
   * completed. A stream that broke off ends too: {@link #whole} then says why.
   */
  public CompletableFuture<List<P>> next() {
    return stream
        .from(place)
        .thenApply(
            pieces -> {
              int before = place;
              place = before + pieces.size();
              return pieces;
            });
  }

  /** Whether the stream has ended, and all of its pieces have been read. */
  public boolean atEnd() {
    return stream.endsAt(place);
  }

  /** The answer, once the stream has ended. */
  public CompletableFuture<A> whole() {
    return stream.whole().copy();
  }
}
