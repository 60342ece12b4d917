package dev.roundtrip.console.uploads;

import dev.roundtrip.base.SteadyClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** The latest previews, in memory. The oldest make room for a new one. */
final class Previews {
  private static final int MAX_PREVIEWS = 50;
  private static final long MAX_BYTES = 32L << 20;
  private static final Duration LIFETIME = Duration.ofHours(1);

  private record Kept(Preview preview, long bytes, Instant until) {}

  private final Deque<Kept> kept = new ArrayDeque<>();

  synchronized void add(Preview preview) {
    kept.add(new Kept(preview, preview.plan().bytes(), SteadyClock.now().plus(LIFETIME)));
    while (kept.size() > MAX_PREVIEWS
        || (kept.size() > 1 && kept.stream().mapToLong(Kept::bytes).sum() > MAX_BYTES)) {
      kept.remove();
    }
  }

  synchronized Optional<Preview> find(String id) {
    kept.removeIf(each -> each.until().isBefore(SteadyClock.now()));
    return kept.stream().map(Kept::preview).filter(each -> each.id().equals(id)).findFirst();
  }
}
