package dev.roundtrip.system.proof;

import static dev.roundtrip.system.proof.BrokenPromise.unless;

import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.HandedOver;
import dev.roundtrip.avro.LinesCancelled;
import dev.roundtrip.avro.OrderLine;
import dev.roundtrip.avro.ParcelDispatched;
import dev.roundtrip.avro.Restocked;
import dev.roundtrip.avro.ReturnReceived;
import dev.roundtrip.avro.StockShort;
import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.order.rules.Change;
import dev.roundtrip.order.rules.Parts;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.system.proof.Depot.Place;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What Roundtrip guarantees of an order's units, through all of its life. */
final class UnitPromises {
  /** What has become of one SKU's units from one warehouse. */
  private static final class Count {
    long ordered;
    long cancelled;
    long dispatched;
    long received;
    long handedOver;
    long restocked;
    long held;
    long shown;
  }

  private final Life life;
  private final Map<Place, Count> counts = new HashMap<>();

  UnitPromises(Life life) {
    this.life = life;
    for (Line line : life.order.lines()) {
      at(line.warehouse(), line.sku()).ordered += line.quantity();
    }
    life.log.events().forEach(this::count);
    life.order.lines().stream()
        .filter(line -> !line.goods())
        .forEach(line -> counts.keySet().removeIf(place -> place.sku().equals(line.sku())));
    life.holds.forEach(
        (warehouse, hold) ->
            hold.held().forEach(line -> at(warehouse, line.sku()).held += line.quantity()));
  }

  private void count(Event event) {
    String here = event.context().warehouse();
    if (event.body() instanceof LinesCancelled said) {
      said.getLines().forEach(line -> at(line).cancelled += line.getQuantity());
    } else if (event.body() instanceof ParcelDispatched said) {
      said.getLines().forEach(line -> at(line).dispatched += line.getQuantity());
    } else if (event.body() instanceof ReturnReceived said) {
      said.getLines().forEach(line -> at(line).received += line.getQuantity());
    } else if (event.body() instanceof HandedOver said) {
      said.getLines().forEach(line -> at(here, line.getSku()).handedOver += line.getQuantity());
    } else if (event.body() instanceof Restocked said) {
      said.getLines().forEach(line -> at(here, line.getSku()).restocked += line.getQuantity());
    } else if (event.is(Dispatched.class)
        && counts.values().stream().allMatch(count -> count.dispatched == 0)) {
      counts.values().forEach(count -> count.dispatched = count.ordered - count.cancelled);
    }
  }

  void always() {
    for (Count count : counts.values()) {
      unless(
          count.cancelled + count.dispatched <= count.ordered, "more units go than were ordered");
      unless(count.received <= count.dispatched, "more units come back than have left");
      unless(count.handedOver <= count.dispatched, "units are handed over that never left");
      unless(count.restocked <= count.received, "units are restocked that never came back");
    }
  }

  void atRest(OrderView view) {
    view.unpacked().forEach(this::show);
    for (ParcelView parcel : view.parcels()) {
      if (parcel.status() != ParcelStatus.VOIDED && parcel.status() != ParcelStatus.FAILED) {
        parcel
            .lines()
            .forEach(units -> at(parcel.warehouse(), units.sku()).shown += units.quantity());
      }
    }
    // An order that leaves whole, on a label that Roundtrip never hears of, has no parcel.
    boolean leftWhole = life.story.status() == Status.DISPATCHED && view.parcels().isEmpty();
    // A cancellation that waits for a stuck void has taken its units, and has not cancelled them.
    boolean waiting =
        Parts.of(life.story).changes().stream().anyMatch(it -> it.stage() == Change.Stage.WAITING);
    for (Count count : counts.values()) {
      long left = count.ordered - count.cancelled - count.dispatched;
      unless(count.held == (life.unwound() ? 0 : left), "the units held are not those still owed");
      unless(count.handedOver == count.dispatched, "units have left, and are still on the books");
      unless(count.restocked == count.received, "units have come back, and are not on the books");
      unless(
          life.story.cause() != null
              || leftWhole
              || waiting
              || count.shown == count.ordered - count.cancelled,
          "the view's parcels and unpacked units are not the order's");
    }
    boolean allGone =
        counts.values().stream().anyMatch(count -> count.dispatched > 0)
            && counts.values().stream().allMatch(count -> count.held == 0);
    unless(
        life.unwound() || allGone == (life.story.status() == Status.DISPATCHED),
        "the order is dispatched too soon, or never");
  }

  /** Each level is what its shelf has, and what all orders hold of it. */
  static void shelves(Depot depot, List<Life> lives) {
    Map<Place, Long> held = new HashMap<>();
    for (Life life : lives) {
      for (Hold hold : life.holds.values()) {
        for (Line line : hold.held()) {
          held.merge(new Place(hold.context().warehouse(), line.sku()), line.quantity(), Long::sum);
        }
      }
    }
    depot
        .shelves()
        .forEach(
            (place, units) ->
                unless(
                    depot.levelAt(place).onHand() == units
                        && depot.levelAt(place).held() == held.getOrDefault(place, 0L),
                    "the stock does not add up"));
  }

  /** The orders that have asked for attention lack, together, just what the shelves lack. */
  static void shortages(Depot depot, List<Life> lives) {
    Map<Place, Long> missing = new HashMap<>();
    for (Life life : lives) {
      for (Event last : life.log.lastOfEachSeries().values()) {
        if (last.body() instanceof StockShort said) {
          for (OrderLine line : said.getLines()) {
            Place place = new Place(last.context().warehouse(), line.getSku());
            missing.merge(place, line.getQuantity(), Long::sum);
          }
        }
      }
    }
    for (Place place : depot.shelves().keySet()) {
      unless(
          depot.levelAt(place).shortBy() == missing.getOrDefault(place, 0L),
          "a shortage is told wrongly, or not at all");
    }
  }

  private void show(Units units) {
    at(units.warehouse(), units.sku()).shown += units.quantity();
  }

  private Count at(OrderLine line) {
    return at(line.getWarehouse(), line.getSku());
  }

  private Count at(String warehouse, String sku) {
    Place place = new Place(Objects.requireNonNullElse(warehouse, life.order.warehouse()), sku);
    return counts.computeIfAbsent(place, first -> new Count());
  }
}
