package dev.roundtrip.sandbox.core;

/**
 * A scan, or a verdict on a void. Ids sort by {@code time}.
 *
 * @param shipment as it was then
 */
public record CarrierEvent(String id, long time, Shipment shipment) {
  public static final String ID_PREFIX = "cev_";

  public boolean isScan() {
    return shipment.status() == Shipment.Status.SCANNED;
  }

  public boolean isRejection() {
    return !isScan() && shipment.voidVerdict() == Shipment.Verdict.REJECTED;
  }
}
