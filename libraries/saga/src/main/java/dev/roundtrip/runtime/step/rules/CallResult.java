package dev.roundtrip.runtime.step.rules;

import dev.roundtrip.runtime.step.Outcome;
import java.time.Instant;

/** What came of one provider call, which was sent at {@code sentAt}. */
public record CallResult(Operation operation, Outcome outcome, Instant sentAt) {}
