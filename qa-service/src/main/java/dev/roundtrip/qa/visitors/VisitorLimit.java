package dev.roundtrip.qa.visitors;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.time.InstantSource;

/**
 * Counts each visitor's calls in the hour from their first. Past a bound on memory it forgets the
 * visitors who come least often, so a crowd of new ones does not free the one who keeps asking.
 */
public final class VisitorLimit {
  static final int MAX_VISITORS = 100_000;
  private static final Duration WINDOW = Duration.ofHours(1);

  private record Used(long untilMillis, int calls) {}

  private final int maxCalls;
  private final InstantSource clock;
  private final Cache<String, Used> visitors =
      Caffeine.newBuilder().maximumSize(MAX_VISITORS).executor(Runnable::run).build();

  public VisitorLimit(int maxCalls, InstantSource clock) {
    this.maxCalls = maxCalls;
    this.clock = clock;
  }

  /** Counts a call. Returns 0, or if the visitor may not make it, the seconds until they may. */
  public long take(String visitor) {
    long now = clock.millis();
    Used used =
        visitors
            .asMap()
            .merge(
                visitor,
                new Used(now + WINDOW.toMillis(), 1),
                (before, fresh) ->
                    before.untilMillis() <= now
                        ? fresh
                        : new Used(before.untilMillis(), Math.min(before.calls(), maxCalls) + 1));
    return secondsToWait(used, now);
  }

  /**
   * The same for a visitor who has been refused already, and 0 for any other. It counts nothing.
   */
  public long stillRefused(String visitor) {
    Used used = visitors.getIfPresent(visitor);
    return used == null ? 0 : secondsToWait(used, clock.millis());
  }

  /** Remembers another instance's refusal, so that it need not be asked again. */
  public void refuse(String visitor, long seconds) {
    visitors.put(visitor, new Used(clock.millis() + seconds * 1000, maxCalls + 1));
  }

  long remembered() {
    return visitors.estimatedSize();
  }

  private long secondsToWait(Used used, long now) {
    return used.calls() > maxCalls ? Math.max(0, used.untilMillis() - now + 999) / 1000 : 0;
  }
}
