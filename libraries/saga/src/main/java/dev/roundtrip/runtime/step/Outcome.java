package dev.roundtrip.runtime.step;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Where work stands at the provider after a call. References, reasons and codes go into the
 * permanent log, so they are ids and short codes: never a provider's message or personal data.
 * {@link OutcomeSanitizer} leaves out whatever is not.
 */
public sealed interface Outcome {
  /** The provider's ids, to be added to the order's context. */
  default Map<String, String> references() {
    return Map.of();
  }

  /** Whether the effect has taken place and is not undone. */
  default boolean stands() {
    return this instanceof Done || this instanceof Irreversible;
  }

  /** For a step that has its answer at once. */
  default CompletionStage<Outcome> now() {
    return completedFuture(this);
  }

  /** It is prepared. Nothing has taken effect and nothing is under way, but it still could. */
  record Open(@Override Map<String, String> references) implements Outcome {}

  /** This order needs nothing of this step. */
  record Skipped() implements Outcome {}

  /** The provider is still working on the effect, or on its undo. */
  record Pending(@Override Map<String, String> references) implements Outcome {}

  /** The effect is secured, and {@link Step#capture} can take it until it lapses. */
  record Authorised(@Override Map<String, String> references, Instant lapsesAt)
      implements Outcome {}

  /** The effect stands. */
  record Done(@Override Map<String, String> references) implements Outcome {}

  /** A final no. {@code reason} is one of {@link Failure}'s, or a shop's own. */
  record Refused(String reason, @Nullable String code) implements Outcome {}

  /** The effect has been undone. */
  record Undone(@Override Map<String, String> references) implements Outcome {}

  /** The effect stands and can no longer be undone: the parcel has left. */
  record Irreversible(@Override Map<String, String> references) implements Outcome {}

  /**
   * The call changed nothing, and found these facts. It answers {@link Step#review}, and any call
   * that finds other facts than {@link Work#known}.
   */
  record Found(Facts facts) implements Outcome {}

  /** No answer, or none that settles anything. The call may have taken effect. */
  record Unknown(String code) implements Outcome {}

  /**
   * The provider turned the call away unread, for a reason that passes, such as a rate limit or a
   * wrong key. The order waits, and its deadline does not run.
   *
   * @param retryAfter how long the step makes no call in the same direction, forward or back; zero
   *     if only this order is affected
   */
  record Blocked(String code, Duration retryAfter) implements Outcome {}
}
