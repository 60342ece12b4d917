package dev.roundtrip.sandbox.core;

import java.util.Locale;

/** One parcel, and its label once that is bought. The books keep no address. */
public record Shipment(String id, String orderId, Status status) {
  public static final String ID_PREFIX = "shp_";
  public static final String REFUSED_POSTAL_CODE = "000-0000";

  /** Where a shipment stands. Nothing can bar an open one from being bought. */
  public enum Status {
    OPEN,
    REFUSED,
    BOUGHT,
    VOIDED,
    SCANNED
  }

  public boolean hasLabel() {
    return status != Status.OPEN && status != Status.REFUSED;
  }

  public String trackingCode() {
    return "SBX" + id.substring(ID_PREFIX.length()).toUpperCase(Locale.ROOT);
  }
}
