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
    long nowOnHand = onHand + change.onHand();
    // Held goods that a count did not find can still be handed over.
    if (change.confirmed() < 0) {
      nowOnHand = Math.max(Math.min(onHand, 0), nowOnHand);
    }
    long nowConfirming = confirming + change.confirming();
    long nowConfirmed = confirmed + change.confirmed();
    return new StockLevel(
        warehouse,
        sku,
        nowTracked,
        nowOnHand,
        Math.max(0, nowOnHand - nowConfirming - nowConfirmed),
        nowConfirming,
        nowConfirmed);
  }

  boolean belowZero() {
    return onHand < 0 || confirming < 0 || confirmed < 0;
  }
}
