package dev.roundtrip.order.rules;

/** Where an order stands, as its shop sees it. */
public enum Status {
  PENDING,
  COMPLETED,
  COMPENSATING,
  FAILED,
  CANCELLED,
  DISPATCHED;

  public boolean ended() {
    return this != PENDING && this != COMPENSATING;
  }
}
