package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One parcel of an order. */
public record ParcelView(
    String id,
    String warehouse,
    List<Units> lines,
    ParcelStatus status,
    @Doc("Absent if the label is the shop's own") @Nullable String shipmentId,
    @Nullable String carrier,
    @Nullable String trackingCode,
    @Nullable String trackingUrl,
    @Doc("The carrier's last word, such as in_transit or return_to_sender") @Nullable String scan,
    @Doc("Why it failed") @Nullable String code) {}
