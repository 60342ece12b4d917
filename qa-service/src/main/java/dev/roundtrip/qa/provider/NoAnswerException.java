package dev.roundtrip.qa.provider;

import dev.roundtrip.qa.answers.TokenCount;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** A call gave nothing that a customer can be told. The message quotes no one's words. */
public final class NoAnswerException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why not. */
  public enum Reason {
    FAILED,
    TIMED_OUT,
    /** The call was never made. */
    OVERLOADED
  }

  private final Reason reason;
  private final transient @Nullable TokenCount tokens;

  public NoAnswerException(Reason reason, String message, @Nullable TokenCount tokens) {
    super(message, null, false, false);
    this.reason = reason;
    this.tokens = tokens;
  }

  /** The one behind a future's failure, if there is one. */
  public static Optional<NoAnswerException> in(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    return cause instanceof NoAnswerException none ? Optional.of(none) : Optional.empty();
  }

  public Reason reason() {
    return reason;
  }

  /** What the call is billed for all the same; null if that is not known. */
  public @Nullable TokenCount tokens() {
    return tokens;
  }
}
