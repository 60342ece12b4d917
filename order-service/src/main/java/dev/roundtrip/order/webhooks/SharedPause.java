package dev.roundtrip.order.webhooks;

import dev.roundtrip.order.rules.WebhookRules;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * The pause of all notices while the receiver is overloaded. It grows only as one new notice after
 * another is turned away, because one that fails again and again may itself be the cause.
 */
final class SharedPause {
  private Instant askedUntil = Instant.MIN;
  private Instant overloadedUntil = Instant.MIN;

  /** Since the last delivery. Notices that were in flight together count once. */
  private int newNoticesTurnedAway;

  boolean lasts(Instant now) {
    return now.isBefore(askedUntil) || now.isBefore(overloadedUntil);
  }

  void turnedAway(boolean firstTry, Optional<Duration> retryAfter, Instant now) {
    if (firstTry && !lasts(now)) {
      newNoticesTurnedAway++;
    }
    overloadedUntil = now.plus(WebhookRules.backoff(Math.max(0, newNoticesTurnedAway - 1)));
    Instant asked = now.plus(WebhookRules.asked(retryAfter));
    askedUntil = asked.isAfter(askedUntil) ? asked : askedUntil;
  }

  /** What the receiver has asked for in so many words still stands. */
  void delivered() {
    newNoticesTurnedAway = 0;
    overloadedUntil = Instant.MIN;
  }
}
