package dev.roundtrip.sandbox.core;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.roundtrip.schemas.Since;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One parcel, and its label once that is bought. The books keep no address. Times are milliseconds
 * of the providers' clock.
 *
 * @param booking absent from a plain label in process
 * @param scans oldest first; format 1 kept none, even of a parcel that had left
 * @param voidVerdict absent until the carrier has decided a void
 */
public record Shipment(
    String id,
    String orderId,
    Status status,
    @Since(2) @Nullable Booking booking,
    @Since(2) @Nullable List<Scan> scans,
    @Since(2) @Nullable Verdict voidVerdict) {
  public static final String ID_PREFIX = "shp_";
  public static final String REFUSED_POSTAL_CODE = "000-0000";

  /** The one place for which the carrier insists on a customs form. */
  public static final String CUSTOMS_POSTAL_CODE = "000-0003";

  /** Where a shipment stands. Nothing can bar an open one from being bought. */
  public enum Status {
    OPEN,
    REFUSED,
    BOUGHT,
    VOIDED,
    SCANNED
  }

  /**
   * What the shop asked for.
   *
   * @param part absent from the checkout's label
   */
  public record Booking(
      long createdAt, @Nullable String part, Rate rate, boolean isReturn, int customsItems) {}

  /** What the carrier has seen of a parcel, with EasyPost's name for it. */
  public enum Tracking {
    IN_TRANSIT,
    OUT_FOR_DELIVERY,
    AVAILABLE_FOR_PICKUP,
    DELIVERED,
    RETURN_TO_SENDER,
    FAILURE;

    @JsonValue
    public String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One sighting of the parcel. */
  public record Scan(Tracking status, long time) {}

  /** What became of a void that was submitted. A rejected one leaves the label live. */
  public enum Verdict {
    REFUNDED,
    REJECTED;

    @JsonValue
    public String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Shipment open(String id, String orderId, @Nullable Booking booking) {
    return new Shipment(id, orderId, Status.OPEN, booking, null, null);
  }

  public boolean hasLabel() {
    return status != Status.OPEN && status != Status.REFUSED;
  }

  public String trackingCode() {
    return "SBX" + id.substring(ID_PREFIX.length()).toUpperCase(Locale.ROOT);
  }

  /** Its booking, or that of a plain label. */
  public Booking booked() {
    return booking == null ? new Booking(Books.timeOf(id), null, Rate.GROUND, false, 0) : booking;
  }

  /** Its scans, with one that stands in for those that format 1 did not keep. */
  public List<Scan> journey() {
    return scans == null && status == Status.SCANNED
        ? List.of(new Scan(Tracking.IN_TRANSIT, booked().createdAt()))
        : requireNonNullElse(scans, List.of());
  }

  public @Nullable Scan lastScan() {
    List<Scan> journey = journey();
    return journey.isEmpty() ? null : journey.get(journey.size() - 1);
  }

  public Shipment with(Status next) {
    return new Shipment(id, orderId, next, booking, scans, null);
  }

  Shipment with(Rate rate) {
    Booking was = booked();
    Booking now =
        new Booking(was.createdAt(), was.part(), rate, was.isReturn(), was.customsItems());
    return new Shipment(id, orderId, status, now, scans, voidVerdict);
  }

  Shipment with(Scan scan) {
    List<Scan> all = Stream.concat(journey().stream(), Stream.of(scan)).toList();
    return new Shipment(id, orderId, Status.SCANNED, booking, all, voidVerdict);
  }

  Shipment with(Verdict verdict) {
    Status next = verdict == Verdict.REJECTED ? Status.BOUGHT : Status.VOIDED;
    return new Shipment(id, orderId, next, booking, scans, verdict);
  }
}
