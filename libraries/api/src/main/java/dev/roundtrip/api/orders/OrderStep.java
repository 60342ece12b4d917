package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Where one step stands with an order's checkout, or with one of its parts. */
public record OrderStep(
    String step,
    StepStanding standing,
    @Doc("The code of what holds it up") @Nullable String trouble,
    @Doc("For an undo, when it was first owed") Instant since,
    @Doc("A parcel's or a change's id, or provider for a dispute. Absent for the checkout")
        @Nullable String part,
    @Doc("Whether a person has settled it, and it only waits for its provider's answer")
        boolean settled) {}
