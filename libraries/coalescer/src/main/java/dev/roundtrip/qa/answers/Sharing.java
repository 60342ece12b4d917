package dev.roundtrip.qa.answers;

/**
 * Tells {@link SharedCalls} which requests are the same, and what to do with their answers.
 *
 * @param <K> a key: immutable, with {@code equals} and {@code hashCode}
 * @param <R> a request
 * @param <A> an answer
 */
public interface Sharing<K, R, A> {
  /** Requests with equal keys get one answer, so a key must hold all that can change it. */
  K keyOf(R request);

  /** Roughly the memory that keeping this answer takes, with its request and key. */
  int bytesOf(R request, A answer);

  /** An answer that is not worth keeping still reaches everyone who already waits for it. */
  default boolean worthKeeping(A answer) {
    return true;
  }

  /**
   * The answer for a caller who did not make the call.
   *
   * @param source {@link Source#SHARED} or {@link Source#CACHE}
   */
  default A reused(A answer, Source source) {
    return answer;
  }
}
