package dev.roundtrip.runtime.step.rules;

import dev.roundtrip.schemas.Event;
import java.util.List;

/** A step's next state, and the events that are committed with it. */
public record StepDecision(Progress progress, List<Event> events) {}
