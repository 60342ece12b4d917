package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A partial cancellation, a refund, a return or a new address. */
public record ChangeView(
    String id,
    ChangeKind kind,
    List<Units> lines,
    @Doc("In minor units") long amount,
    ChangeStatus status,
    @Doc("Why it failed: PARCEL_GONE, TIMED_OUT or CANCELLED") @Nullable String reason,
    @Nullable String refundId,
    @Doc("A return's label") @Nullable ParcelView label,
    @Doc("The ids of the parcels about which it waits for the carrier") List<String> waitsFor) {}
