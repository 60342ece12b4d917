package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.metrics.Reading;
import dev.roundtrip.runtime.step.rules.Phase;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a step and its provider are doing.
 *
 * @param open orders on which it has a call to make
 * @param trouble the code of the provider's latest answer that settled nothing
 */
record StepStatus(
    String step,
    boolean sandbox,
    boolean paused,
    @Nullable String pausedBy,
    int open,
    int callsInFlight,
    int callsQueued,
    @Nullable String trouble,
    @Nullable Instant troubleSince,
    @Nullable Instant nextDeadline) {

  /** Where the step is with one order. */
  record OfOrder(Phase phase, @Nullable Instant deadline, int attempt) {}

  /** Adds another partition's part. */
  StepStatus plus(StepStatus other) {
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
            .orElse(null));
  }

  List<Reading> readings() {
    return List.of(
        Reading.of("roundtrip_step_paused", paused ? 1 : 0, "step", step),
        Reading.of("roundtrip_step_open_orders", open, "step", step),
        Reading.of("roundtrip_step_calls_queued", callsQueued, "step", step));
  }
}
