package dev.roundtrip.order.rules;

import dev.roundtrip.api.orders.Webhook;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides which webhooks a change to an order calls for, and what a receiver's answer means. */
public final class WebhookRules {
  public static final Duration FIRST_RETRY = Duration.ofSeconds(1);

  /** However long a receiver asks for, a parcel waits no longer than this for another try. */
  static final Duration MAX_RETRY_AFTER = Duration.ofMinutes(15);

  private static final Duration SLOWEST_RETRY = Duration.ofMinutes(1);
  private static final int MAX_DOUBLINGS = 10;
  private static final double JITTER = 0.25;
  private static final int GONE = 410;
  private static final Set<Integer> OVERLOADED = Set.of(429, 502, 504);
  private static final Set<Status> ENDS = Set.of(Status.COMPLETED, Status.FAILED, Status.CANCELLED);

  /** What follows one attempt to deliver a notice. */
  public sealed interface Next {}

  /** The receiver has taken the notice. */
  public record Delivered() implements Next {}

  /** The receiver wants no more. Every notice waits until a person resumes the sending. */
  public record Stop() implements Next {}

  /** The notice is sent again after the pause. If {@code throttled}, the others wait a while. */
  public record Retry(Duration pause, boolean throttled) implements Next {}

  private WebhookRules() {}

  /** The types of the notices to send, in order. */
  public static List<Webhook.Type> typesFor(OrderStory before, OrderStory after) {
    List<Webhook.Type> types = new ArrayList<>();
    if (after.awaitsBuyer() && !before.awaitsBuyer()) {
      types.add(Webhook.Type.AWAITING_PAYMENT);
    }
    if (after.status() != before.status() && ENDS.contains(after.status())) {
      types.add(Webhook.Type.valueOf(after.status().name()));
    }
    if (!before.stuckSteps().containsAll(after.stuckSteps())
        || (after.cancelRefused() && !before.cancelRefused())) {
      types.add(Webhook.Type.NEEDS_ATTENTION);
    }
    return types;
  }

  /**
   * Reads an answer as Standard Webhooks advises.
   *
   * @param status 0 if there was no answer
   * @param failures how many attempts at this notice failed before this one
   * @param chance a random number from 0 to 1, which keeps retries from coming all at once
   */
  public static Next after(int status, Optional<Duration> retryAfter, int failures, double chance) {
    if (status / 100 == 2) {
      return new Delivered();
    }
    if (status == GONE) {
      return new Stop();
    }
    long backoff = backoff(failures).toMillis();
    long asked = asked(retryAfter).toMillis();
    return new Retry(
        Duration.ofMillis(Math.round(Math.max(backoff, asked) + backoff * JITTER * chance)),
        retryAfter.isPresent() || OVERLOADED.contains(status));
  }

  /** The pause after a failure that follows so many others. */
  public static Duration backoff(int failures) {
    return Duration.ofMillis(
        Math.min(
            FIRST_RETRY.toMillis() << Math.min(failures, MAX_DOUBLINGS), SLOWEST_RETRY.toMillis()));
  }

  /** As much of a {@code Retry-After} as is granted. */
  public static Duration asked(Optional<Duration> retryAfter) {
    return Duration.ofMillis(
        Math.min(retryAfter.orElse(Duration.ZERO).toMillis(), MAX_RETRY_AFTER.toMillis()));
  }
}
