package dev.roundtrip.audit.books;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.avro.Confirmed;
import dev.roundtrip.avro.HandedOver;
import dev.roundtrip.avro.OrderLine;
import dev.roundtrip.avro.Released;
import dev.roundtrip.avro.Reserved;
import dev.roundtrip.avro.Restocked;
import dev.roundtrip.avro.StockAdjusted;
import dev.roundtrip.avro.StockEvent;
import dev.roundtrip.avro.StockSet;
import dev.roundtrip.schemas.Event;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One numbered change of one warehouse's stock.
 *
 * @param time in epoch milliseconds
 * @param firm whether every earlier change must be in the replay too
 * @param stated the level that inventory says the change led to, when a person made it
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY) // Millions are spooled, so they go without names.
public record Movement(
    String warehouse,
    long sequence,
    long time,
    @Nullable String orderId,
    Position position,
    boolean firm,
    List<Change> changes,
    @Nullable Stated stated) {

  /** What is added to each of one SKU's counts. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  public record Change(String sku, long onHand, long confirming, long confirmed) {}

  /** A SKU's level, as inventory reports it. */
  public record Stated(boolean tracked, long onHand, long available) {}

  /** Nothing for an event that only announces what another change did. */
  public static Optional<Movement> of(StockEvent event, Position position, boolean firm) {
    long change;
    if (event.getEvent() instanceof StockSet set) {
      change = set.getChange();
    } else if (event.getEvent() instanceof StockAdjusted adjusted) {
      change = adjusted.getChange();
    } else {
      return Optional.empty();
    }
    return Optional.of(
        new Movement(
            event.getWarehouse(),
            event.getSequence(),
            event.getTime().toEpochMilli(),
            null,
            position,
            firm,
            List.of(new Change(event.getSku(), change, 0, 0)),
            new Stated(event.getTracked(), event.getOnHand(), event.getAvailable())));
  }

  public static List<Movement> of(EventChain chain) {
    List<Movement> movements = new ArrayList<>();
    Set<String> soldIn = new HashSet<>();
    for (AuditedEvent entry : chain.entries()) {
      Object body = entry.event().body();
      String warehouse = entry.event().context().warehouse();
      if (body instanceof Reserved reserved) {
        movements.add(of(entry, reserved.getStockSequence(), 0, 1, 0));
      } else if (body instanceof Confirmed confirmed) {
        movements.add(of(entry, confirmed.getStockSequence(), 0, -1, 1));
        soldIn.add(warehouse);
      } else if (body instanceof Released released) {
        boolean sold = soldIn.contains(warehouse);
        movements.add(of(entry, released.getStockSequence(), 0, sold ? 0 : -1, sold ? -1 : 0));
      } else if (body instanceof HandedOver handedOver) {
        movements.add(of(entry, handedOver.getStockSequence(), -1, 0, -1));
      } else if (body instanceof Restocked restocked) {
        movements.add(of(entry, restocked.getStockSequence(), 1, 0, 0));
      }
    }
    return movements;
  }

  /** Each sign says whether the event's units join that count or leave it. */
  private static Movement of(
      AuditedEvent entry, long sequence, int onHand, int confirming, int confirmed) {
    Event event = entry.event();
    List<Change> changes = new ArrayList<>();
    for (OrderLine line : requireNonNull(linesOf(event))) {
      long units = line.getQuantity();
      changes.add(new Change(line.getSku(), onHand * units, confirming * units, confirmed * units));
    }
    return new Movement(
        event.context().warehouse(),
        sequence,
        event.time().toEpochMilli(),
        event.orderId(),
        entry.position(),
        entry.firm(),
        changes,
        null);
  }

  /** The units that an event moved, if it is of a kind that moves any. */
  static @Nullable List<OrderLine> linesOf(Event event) {
    Object body = event.body();
    if (body instanceof Reserved reserved) {
      return reserved.getLines();
    }
    if (body instanceof Confirmed confirmed) {
      return confirmed.getLines();
    }
    if (body instanceof Released released) {
      return released.getLines();
    }
    if (body instanceof Restocked restocked) {
      return restocked.getLines();
    }
    return body instanceof HandedOver handedOver ? handedOver.getLines() : null;
  }
}
