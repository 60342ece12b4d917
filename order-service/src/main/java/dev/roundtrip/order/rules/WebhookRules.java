package dev.roundtrip.order.rules;

import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.api.orders.Webhook;
import dev.roundtrip.schemas.Standing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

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
    // An order that stands again after a refused cancellation was announced as completed before.
    if (after.status() != before.status()
        && ENDS.contains(after.status())
        && !after.cancelRefused()) {
      types.add(Webhook.Type.valueOf(after.status().name()));
    }
    if (!troublesOf(before).containsAll(troublesOf(after))
        || (after.cancelRefused() && !before.cancelRefused())) {
      types.add(Webhook.Type.NEEDS_ATTENTION);
    }
    boolean dispatched = after.status() == Status.DISPATCHED && before.status() != after.status();
    if (after.parts() != null) {
      Parts was = Parts.of(before);
      Parts is = after.parts();
      if (is.divided() && !statusesOf(was).equals(statusesOf(is))) {
        types.add(Webhook.Type.CHANGED);
      }
      if (dispatched || more(was, is, LabelState::left)) {
        types.add(Webhook.Type.DISPATCHED);
      }
      if (more(was, is, label -> label.status() == ParcelStatus.DELIVERED)) {
        types.add(Webhook.Type.DELIVERED);
      }
      if (!was.payment().disputes().keySet().containsAll(is.payment().disputes().keySet())) {
        types.add(Webhook.Type.DISPUTED);
      }
    } else if (dispatched) {
      types.add(Webhook.Type.DISPATCHED);
    }
    if (Balance.of(after).refunded() > Balance.of(before).refunded()) {
      types.add(Webhook.Type.REFUNDED);
    }
    return types;
  }

  /** A dispute that is lost needs a person afresh. */
  private static List<String> troublesOf(OrderStory story) {
    return story.stuck().stream()
        .map(step -> step.step() + ' ' + step.part() + Standing.DISPUTE_LOST.equals(step.trouble()))
        .toList();
  }

  private static List<Enum<?>> statusesOf(Parts parts) {
    List<Enum<?>> statuses = new ArrayList<>();
    parts.parcels().forEach(parcel -> statuses.add(parcel.label().status()));
    for (Change change : parts.changes()) {
      statuses.add(PartWork.statusOf(parts, change));
      Optional.ofNullable(change.label()).ifPresent(label -> statuses.add(label.status()));
    }
    return statuses;
  }

  private static boolean more(Parts was, Parts is, Predicate<LabelState> wanted) {
    return is.parcels(wanted).count() > was.parcels(wanted).count();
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
