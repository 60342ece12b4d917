package dev.roundtrip.order.rules;

/** Where an order stands, as its shop sees it. */
public enum Status {
  PENDING,
  COMPLETED,
  COMPENSATING,
  FAILED,
  CANCELLED,
  DISPATCHED;

  /** Whether the sale stands, so that the order can be given parts. */
  public boolean sold() {
    return this == COMPLETED || this == DISPATCHED;
  }

  public boolean ended() {
    return this != PENDING && this != COMPENSATING;
  }
}
