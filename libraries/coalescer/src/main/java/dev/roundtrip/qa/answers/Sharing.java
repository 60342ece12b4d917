package dev.roundtrip.qa.answers;

import java.util.List;

/**
 * Tells {@link SharedCalls} which requests are the same, and which answers to keep.
 *
 * @param <R> a request
 * @param <P> a piece of an answer
 * @param <A> a whole answer
 */
public interface Sharing<R, P, A> {
  /**
   * Requests with equal keys get one answer, so a key must hold all that can change it. It is
   * immutable, with {@code equals} and {@code hashCode}.
   */
  Object keyOf(R request);

  /** Roughly the memory that keeping this answer takes, with its pieces, request and key. */
  int bytesOf(R request, List<P> pieces, A answer);

  /** An answer that is not worth keeping still reaches everyone who already waits for it. */
  default boolean worthKeeping(A answer) {
    return true;
  }
}
