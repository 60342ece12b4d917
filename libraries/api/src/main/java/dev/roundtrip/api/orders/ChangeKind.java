package dev.roundtrip.api.orders;

/** What a change is. */
public enum ChangeKind {
  CANCELLATION,
  REFUND,
  RETURN,
  ADDRESS
}
