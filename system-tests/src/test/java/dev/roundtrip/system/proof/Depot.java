package dev.roundtrip.system.proof;

import dev.roundtrip.avro.HandedOver;
import dev.roundtrip.avro.Restocked;
import dev.roundtrip.inventory.rules.HoldRules;
import dev.roundtrip.inventory.rules.Level;
import dev.roundtrip.inventory.rules.StockRules;
import dev.roundtrip.schemas.Line;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Every warehouse.
 *
 * @param books what the rules keep of each
 * @param shelves the units that are really there, counted apart from the rules
 */
record Depot(Map<String, Stock> books, Map<Place, Long> shelves) {
  static final Depot EMPTY = new Depot(Map.of(), Map.of());

  /** Where the units of one SKU lie. */
  record Place(String warehouse, String sku) implements Comparable<Place> {
    @Override
    public int compareTo(Place other) {
      return toString().compareTo(other.toString());
    }
  }

  Stock in(String warehouse) {
    return books.getOrDefault(warehouse, Stock.EMPTY);
  }

  Level levelAt(Place place) {
    return in(place.warehouse).level(place.sku).orElseThrow();
  }

  /** Somebody counts a shelf, and finds so many. */
  Depot counted(Place place, long units) {
    Stock stock = in(place.warehouse);
    StockRules.Decision decision =
        StockRules.count(
            new StockRules.Stock(stock.level(place.sku), 0, true), OptionalLong.of(units), "clerk");
    Map<Place, Long> found = new HashMap<>(shelves);
    found.put(place, units);
    return with(
        place.warehouse,
        decision instanceof StockRules.Changed changed
            ? Optional.of(Map.of(place.sku, changed.level()))
            : Optional.empty(),
        found);
  }

  Depot after(HoldRules.Decision decision) {
    String warehouse = decision.event().context().warehouse();
    Map<Place, Long> left = new HashMap<>(shelves);
    if (decision.event().body() instanceof HandedOver gone) {
      for (Line line : Line.fromAvro(gone.getLines())) {
        left.merge(new Place(warehouse, line.sku()), line.quantity(), (a, b) -> Math.max(0, a - b));
      }
    } else if (decision.event().body() instanceof Restocked back) {
      for (Line line : Line.fromAvro(back.getLines())) {
        left.merge(new Place(warehouse, line.sku()), line.quantity(), Long::sum);
      }
    }
    return with(warehouse, decision.levels(), left);
  }

  private Depot with(
      String warehouse, Optional<Map<String, Level>> levels, Map<Place, Long> nextShelves) {
    Map<String, Stock> all = new HashMap<>(books);
    levels.ifPresent(changed -> all.put(warehouse, in(warehouse).change(changed)));
    return new Depot(all, nextShelves);
  }
}
