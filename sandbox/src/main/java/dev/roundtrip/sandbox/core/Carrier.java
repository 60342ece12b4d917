package dev.roundtrip.sandbox.core;

import dev.roundtrip.sandbox.core.Shipment.Status;
import java.util.Optional;
import java.util.stream.Stream;

/** The carrier. As with the {@link Bank}, an open shipment need not be in the books. */
public final class Carrier {
  private final Books books;

  public Carrier(Books books) {
    this.books = books;
  }

  public String newId() {
    return books.newId(Shipment.ID_PREFIX);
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

  public Shipment buy(Shipment known) {
    return move(known, Status.OPEN, Status.BOUGHT);
  }

  public Shipment refuse(Shipment known) {
    return move(known, Status.OPEN, Status.REFUSED);
  }

  public Shipment voidLabel(Shipment known) {
    return move(known, Status.BOUGHT, Status.VOIDED);
  }

  public Shipment scan(Shipment known) {
    return move(known, Status.BOUGHT, Status.SCANNED);
  }

  private Shipment move(Shipment known, Status from, Status to) {
    return books.update(
        known.id(),
        Shipment.class,
        known,
        now -> now.status() == from ? new Shipment(now.id(), now.orderId(), to) : now);
  }
}
