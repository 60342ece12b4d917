package dev.roundtrip.inventory.rules;

import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Route;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sorts an event's lines by where they lie. */
final class GoodsByWarehouse {
  private GoodsByWarehouse() {}

  /** The units of each SKU that lie in the context's warehouse. */
  static Map<String, Long> here(Context context, List<Line> lines) {
    Map<String, Long> units = new LinkedHashMap<>();
    for (Line line : lines) {
      if (line.goods() && liesIn(context, line)) {
        units.merge(line.sku(), line.quantity(), Math::addExact);
      }
    }
    return units;
  }

  /** The goods of each other warehouse, in the order in which those first appear. */
  static Map<String, List<Line>> elsewhere(Context context, List<Line> lines) {
    Map<String, List<Line>> others = new LinkedHashMap<>();
    for (Line line : lines) {
      if (line.goods() && !liesIn(context, line)) {
        others
            .computeIfAbsent(line.warehouseOr(context.warehouse()), name -> new ArrayList<>())
            .add(line);
      }
    }
    return others;
  }

  /** Why the units cannot all be reserved, if they cannot. */
  static Optional<Failure> lack(Map<String, Long> units, Shelves shelves) {
    for (Map.Entry<String, Long> wanted : units.entrySet()) {
      Optional<Level> level = shelves.level(wanted.getKey());
      if (level.isEmpty()
          || (level.get().tracked() && level.get().available() < wanted.getValue())) {
        String reason = level.isEmpty() ? Failure.UNKNOWN_SKU : Failure.OUT_OF_STOCK;
        return Optional.of(new Failure(Route.INVENTORY, reason, wanted.getKey()));
      }
    }
    return Optional.empty();
  }

  /** One line for each of the SKUs that is tracked. */
  static List<Line> tracked(Map<String, Long> units, Shelves shelves) {
    List<Line> lines = new ArrayList<>(units.size());
    units.forEach(
        (sku, quantity) -> {
          if (shelves.level(sku).filter(Level::tracked).isPresent()) {
            lines.add(Line.of(sku, quantity));
          }
        });
    return List.copyOf(lines);
  }

  private static boolean liesIn(Context context, Line line) {
    return line.warehouseOr(context.warehouse()).equals(context.warehouse());
  }
}
