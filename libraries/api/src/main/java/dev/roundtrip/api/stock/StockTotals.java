package dev.roundtrip.api.stock;

import dev.roundtrip.api.Doc;
import java.util.List;

/** Every warehouse's stock, added up. */
public record StockTotals(List<Warehouse> warehouses) {
  /** One warehouse's units. */
  public record Warehouse(
      String warehouse,
      @Doc("The number of its last change") long sequence,
      long skus,
      long onHand,
      long confirming,
      long confirmed) {}

  public long confirming() {
    return warehouses.stream().mapToLong(Warehouse::confirming).sum();
  }

  public long confirmed() {
    return warehouses.stream().mapToLong(Warehouse::confirmed).sum();
  }
}
