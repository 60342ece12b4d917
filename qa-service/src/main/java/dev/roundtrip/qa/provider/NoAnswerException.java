package dev.roundtrip.qa.provider;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** A call gave no answer. The message quotes no one's words. */
public final class NoAnswerException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why not. */
  public enum Reason {
    FAILED(502),
    TIMED_OUT(504),
    /** The call was never made. */
    OVERLOADED(429),
    /** The call was never made. */
    OVER_BUDGET(429);

    private final int status;

    Reason(int status) {
      this.status = status;
    }

    public int status() {
      return status;
    }
  }

  /** An error as the model's server put it, which can quote the request. */
  public record ServerError(int status, Map<String, String> headers, String body) {}

  private final Reason reason;
  private final transient @Nullable Billed billed;
  private final transient @Nullable ServerError error;

  NoAnswerException(
      Reason reason, String message, @Nullable Billed billed, @Nullable ServerError error) {
    super(message, null, false, false);
    this.reason = reason;
    this.billed = billed;
    this.error = error;
  }

  /** Of a call that reached no server, and so costs nothing. */
  public static NoAnswerException unsent(Reason reason, String message) {
    return new NoAnswerException(reason, message, Billed.NOTHING, null);
  }

  static NoAnswerException failed(String why, @Nullable Billed billed) {
    return new NoAnswerException(Reason.FAILED, why, billed, null);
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
  public @Nullable Billed billed() {
    return billed;
  }

  public @Nullable ServerError error() {
    return error;
  }

  /** Whether the server is down or throttled, so that another might answer the same request. */
  boolean serverUnavailable() {
    return error == null
        ? reason == Reason.FAILED || reason == Reason.TIMED_OUT
        : error.status() == 429 || error.status() >= 500;
  }
}
