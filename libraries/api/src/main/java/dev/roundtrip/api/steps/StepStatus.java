package dev.roundtrip.api.steps;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.Doc;
import dev.roundtrip.base.Sums;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a step and its provider are doing. */
public record StepStatus(
    String step,
    boolean sandbox,
    boolean paused,
    @Nullable String pausedBy,
    @Doc("Orders on which it has a call to make") int open,
    int callsInFlight,
    int callsQueued,
    @Doc("The code of the provider's latest answer that settled nothing") @Nullable String trouble,
    @Nullable Instant troubleSince,
    @Nullable Instant nextDeadline,
    @Doc(
            "By currency, the amounts of orders whose call has had no final answer, before its deadline")
        Map<String, Long> unanswered,
    @Doc("Charges or labels that a restore has forgotten, and that need a person")
        Integer forgotten) {

  /** A step of format 1 counts neither what is unanswered nor what is forgotten. */
  public StepStatus {
    unanswered = requireNonNullElse(unanswered, Map.of());
    forgotten = requireNonNullElse(forgotten, 0);
  }

  /** Adds another partition's part. */
  public StepStatus plus(StepStatus other) {
    StepStatus troubled = trouble != null ? this : other;
    return new StepStatus(
        step,
        sandbox && other.sandbox,
        paused || other.paused,
        paused ? pausedBy : other.pausedBy,
        open + other.open,
        callsInFlight + other.callsInFlight,
        callsQueued + other.callsQueued,
        troubled.trouble,
        troubled.troubleSince,
        Stream.of(nextDeadline, other.nextDeadline)
            .filter(Objects::nonNull)
            .min(Comparator.naturalOrder())
            .orElse(null),
        Sums.byKey(unanswered, other.unanswered),
        forgotten + other.forgotten);
  }
}
