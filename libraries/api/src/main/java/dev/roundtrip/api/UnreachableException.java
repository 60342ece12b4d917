package dev.roundtrip.api;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A service or Kafka did not answer, or is out of order. The message says which, and what to try.
 * The request may have taken effect, and is safe to send again.
 */
public final class UnreachableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable ProblemDetails problem;

  public UnreachableException(String message) {
    this(message, null);
  }

  UnreachableException(IOException cause, String message) {
    super(message, cause);
    this.problem = null;
  }

  UnreachableException(String message, @Nullable ProblemDetails problem) {
    super(message);
    this.problem = problem;
  }

  /** What the service said, if it answered with a 429 or a 5xx. */
  public Optional<ProblemDetails> problem() {
    return Optional.ofNullable(problem);
  }
}
