package dev.roundtrip.audit.books;

/** One SKU's stock in one warehouse. An untracked SKU is always available and is never held. */
public record StockLevel(
    String warehouse,
    String sku,
    boolean tracked,
    long onHand,
    long available,
    long confirming,
    long confirmed) {
  StockLevel after(Movement.Change change, boolean nowTracked) {
    return new StockLevel(
        warehouse,
        sku,
        nowTracked,
        onHand + change.onHand(),
        available + change.onHand() - change.confirming() - change.confirmed(),
        confirming + change.confirming(),
        confirmed + change.confirmed());
  }

  boolean belowZero() {
    return onHand < 0 || confirming < 0 || confirmed < 0 || available < 0;
  }
}
