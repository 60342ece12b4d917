package dev.roundtrip.api.orders;

/** Where a parcel stands, or a return's label. */
public enum ParcelStatus {
  LABELLING,
  READY,
  DISPATCHED,
  DELIVERED,
  VOIDED,
  FAILED
}
