package dev.roundtrip.api.steps;

import dev.roundtrip.api.Doc;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Where a step is with one order. */
public record StepProgress(
    @Doc("Such as STARTED, DONE or UNDOING") String phase,
    @Nullable Instant deadline,
    int attempt) {}
