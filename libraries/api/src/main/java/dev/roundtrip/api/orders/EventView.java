package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One event of an order. */
public record EventView(
    String id,
    @Nullable String causeId,
    String type,
    String step,
    int sequence,
    Instant time,
    EventSignal signal,
    StepStanding standing,
    @Nullable String trouble,
    @Nullable String addressedTo,
    @Doc("The name of the token that asked for it") @Nullable String by,
    @Nullable String note,
    @Doc("The id of the parcel or change that it is about") @Nullable String part,
    @Doc("The money that it is about, in minor units") @Nullable Long amount,
    @Doc("The provider's id for the refund that it reports") @Nullable String refundId) {}
