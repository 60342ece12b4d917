package dev.roundtrip.runtime.provider;

import dev.roundtrip.runtime.step.Outcome;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;

/** Ends a call of several requests early, with an outcome that settles nothing about the order. */
public final class Trouble extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final Duration UNTIL_SOMEONE_ACTS = Duration.ofSeconds(5);

  private final transient Outcome outcome;

  private Trouble(String code, Outcome outcome) {
    super(code, null, false, false);
    this.outcome = outcome;
  }

  public static Trouble unknown(String code) {
    return new Trouble(code, new Outcome.Unknown(code));
  }

  static Trouble blocked(String code, Duration retryAfter) {
    return new Trouble(code, new Outcome.Blocked(code, retryAfter));
  }

  /** No call can succeed, so all of them slow down. */
  static Trouble wrongKey() {
    return blocked("wrong_key", UNTIL_SOMEONE_ACTS);
  }

  /**
   * The shop's account or settings are at fault, so the order waits for a person to mend them.
   * Other orders, and undoing, may well work, and go on at full speed.
   */
  public static Trouble shopsFault(String code) {
    return blocked(code, Duration.ZERO);
  }

  boolean turnedAway() {
    return outcome instanceof Outcome.Blocked;
  }

  /** The call's outcome, or that of the trouble that ended it. */
  public static CompletionStage<Outcome> asOutcome(CompletionStage<Outcome> call) {
    return call.exceptionally(
        thrown -> {
          Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : thrown;
          if (cause instanceof Trouble trouble) {
            return trouble.outcome;
          }
          throw new CompletionException(cause);
        });
  }
}
