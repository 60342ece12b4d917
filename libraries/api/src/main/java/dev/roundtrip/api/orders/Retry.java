package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import org.jspecify.annotations.Nullable;

/** What to try again. */
public record Retry(
    @Id @Doc("A parcel's or a change's id. All that is stuck unless given")
        @Nullable String part) {}
