package dev.roundtrip.console.overview;

import dev.roundtrip.audit.topics.Lag;
import dev.roundtrip.base.SteadyClock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far one service is behind on all of its topics.
 *
 * @param since the time of the oldest record that waits
 */
public record Backlog(String service, boolean reading, long records, @Nullable Instant since) {
  private static final Duration TOO_LONG = Duration.ofSeconds(30);

  static List<Backlog> of(List<Lag> lags, UnaryOperator<String> serviceOfGroup) {
    Map<String, Backlog> backlogs = new TreeMap<>();
    for (Lag lag : lags) {
      String service = serviceOfGroup.apply(lag.group());
      backlogs.merge(
          service, new Backlog(service, lag.members() > 0, lag.lag(), lag.since()), Backlog::plus);
    }
    return List.copyOf(backlogs.values());
  }

  public boolean late() {
    return since != null && since.plus(TOO_LONG).isBefore(SteadyClock.now());
  }

  private Backlog plus(Backlog other) {
    Instant oldest =
        Stream.of(since, other.since)
            .filter(Objects::nonNull)
            .min(Comparator.naturalOrder())
            .orElse(null);
    return new Backlog(service, reading, records + other.records, oldest);
  }
}
