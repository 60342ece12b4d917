package dev.roundtrip.sandbox.core;

import dev.roundtrip.sandbox.core.Shipment.Scan;
import dev.roundtrip.sandbox.core.Shipment.Status;
import dev.roundtrip.sandbox.core.Shipment.Tracking;
import dev.roundtrip.sandbox.core.Shipment.Verdict;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The carrier. As with the {@link Bank}, an open shipment need not be in the books. What the shop
 * asks for has no event, so a label costs one read and one write.
 */
public final class Carrier {
  private static final int MAX_SCANS = 100;
  private static final String VOID_PREFIX = "rfnd_";

  /** That a label's void was asked for. Format 1 kept none. */
  public record VoidRequest(String id, String shipmentId, long time) {}

  private final Books books;
  private final InstantSource clock;

  public Carrier(Books books, InstantSource clock) {
    this.books = books;
    this.clock = clock;
  }

  public String newId() {
    return books.newId(Shipment.ID_PREFIX);
  }

  public long now() {
    return clock.millis();
  }

  public Shipment record(Shipment shipment) {
    return books.put(shipment.id(), shipment);
  }

  public Optional<Shipment> find(String id) {
    return id.startsWith(Shipment.ID_PREFIX) ? books.get(id, Shipment.class) : Optional.empty();
  }

  public Stream<Shipment> shipments() {
    return books.after(Shipment.ID_PREFIX, "", Shipment.class);
  }

  /** The shipments before the one with this id, or all; newest first. */
  public Stream<Shipment> shipmentsBefore(String id) {
    return books.before(Shipment.ID_PREFIX, id, Shipment.class);
  }

  /** At the rate that it was booked with. */
  public Shipment buy(Shipment known) {
    return move(known, Status.OPEN, open -> open.with(Status.BOUGHT));
  }

  public Shipment buy(Shipment known, Rate rate) {
    return move(known, Status.OPEN, open -> open.with(rate).with(Status.BOUGHT));
  }

  public Shipment refuse(Shipment known) {
    return move(known, Status.OPEN, open -> open.with(Status.REFUSED));
  }

  /** The void stays submitted until {@link #decideVoid}. */
  public Shipment voidLabel(Shipment known) {
    String id = books.newId(VOID_PREFIX);
    return books.update(
        known.id(),
        Shipment.class,
        known,
        now -> now.status() == Status.BOUGHT ? now.with(Status.VOIDED) : now,
        (before, after) -> Map.of(id, new VoidRequest(id, after.id(), now())));
  }

  /** The voids before the one with this id, or all; newest first. */
  public Stream<VoidRequest> voidsBefore(String id) {
    return books.before(VOID_PREFIX, id, VoidRequest.class);
  }

  public Shipment decideVoid(Shipment known, Verdict verdict) {
    return announce(
        known,
        label -> {
          require(
              label.status() == Status.VOIDED && label.voidVerdict() == null,
              "This label has no void that waits for the carrier.");
          return label.with(verdict);
        });
  }

  /** A scan that says the same as the last one changes nothing. */
  public Shipment scan(Shipment known, Tracking status) {
    return announce(
        known,
        label -> {
          Scan last = label.lastScan();
          if (last != null && last.status() == status) {
            return label;
          }
          require(
              label.status() != Status.VOIDED,
              "This label has been voided, so the carrier does not take it.");
          require(
              last == null || last.status() != Tracking.DELIVERED,
              "This parcel has been delivered.");
          require(label.journey().size() < MAX_SCANS, "A parcel has at most 100 scans.");
          return label.with(new Scan(status, now()));
        });
  }

  /** The events since the one with this id, or all; oldest first. */
  public Stream<CarrierEvent> eventsAfter(String id) {
    return books.after(CarrierEvent.ID_PREFIX, id, CarrierEvent.class);
  }

  /** The events before the one with this id, or all; newest first. */
  public Stream<CarrierEvent> eventsBefore(String id) {
    return books.before(CarrierEvent.ID_PREFIX, id, CarrierEvent.class);
  }

  private Shipment move(Shipment known, Status from, UnaryOperator<Shipment> change) {
    return books.update(
        known.id(), Shipment.class, known, now -> now.status() == from ? change.apply(now) : now);
  }

  /** Events are written one at a time, so that whoever has read one has missed none before it. */
  private synchronized Shipment announce(Shipment known, UnaryOperator<Shipment> change) {
    String id = books.newId(CarrierEvent.ID_PREFIX);
    return books.update(
        known.id(),
        Shipment.class,
        known,
        change,
        (before, after) -> Map.of(id, new CarrierEvent(id, now(), after)));
  }

  private static void require(boolean inState, String otherwise) {
    if (!inState) {
      throw new ProviderRefusal(ProviderRefusal.WRONG_STATE, otherwise);
    }
  }
}
