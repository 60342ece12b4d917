package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One step's part in an order. */
public record OrderStep(
    String step,
    StepStanding standing,
    @Doc("The code of what holds it up") @Nullable String trouble,
    Instant since) {}
