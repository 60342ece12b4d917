package dev.roundtrip.inventory.kafka;

import dev.roundtrip.inventory.rules.Level;
import java.util.Optional;

/** A warehouse's stock added up, and the number of its last change. */
public record WarehouseTotals(
    String warehouse, long sequence, long skus, long onHand, long confirming, long confirmed) {
  static WarehouseTotals empty(String warehouse) {
    return new WarehouseTotals(warehouse, 0, 0, 0, 0, 0);
  }

  WarehouseTotals numbered(long next) {
    return new WarehouseTotals(warehouse, next, skus, onHand, confirming, confirmed);
  }

  WarehouseTotals changed(Optional<Level> before, Level after) {
    Level old = before.orElse(Level.NONE);
    return new WarehouseTotals(
        warehouse,
        sequence,
        skus + (before.isEmpty() ? 1 : 0),
        onHand + after.onHand() - old.onHand(),
        confirming + after.confirming() - old.confirming(),
        confirmed + after.confirmed() - old.confirmed());
  }
}
