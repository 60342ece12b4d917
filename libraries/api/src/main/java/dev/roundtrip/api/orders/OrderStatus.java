package dev.roundtrip.api.orders;

/** Where an order stands, as its shop sees it. */
public enum OrderStatus {
  PENDING,
  COMPLETED,
  COMPENSATING,
  FAILED,
  CANCELLED,
  DISPATCHED;

  public boolean ended() {
    return this != PENDING && this != COMPENSATING;
  }

  public boolean succeeded() {
    return this == COMPLETED || this == DISPATCHED;
  }
}
