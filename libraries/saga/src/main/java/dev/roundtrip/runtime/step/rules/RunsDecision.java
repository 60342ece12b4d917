package dev.roundtrip.runtime.step.rules;

import dev.roundtrip.schemas.Event;
import java.util.List;
import java.util.stream.Stream;

/** A step's next state for an order and its parts, and the events that are committed with it. */
public record RunsDecision(Runs runs, List<Event> events) {
  public static RunsDecision nothing(Runs runs) {
    return new RunsDecision(runs, List.of());
  }

  /** This one, and then one that was made from its runs. */
  public RunsDecision then(RunsDecision next) {
    return new RunsDecision(
        next.runs, Stream.concat(events.stream(), next.events.stream()).toList());
  }
}
