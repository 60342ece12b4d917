package dev.roundtrip.runtime.step.rules;

/** The provider calls, most urgent first: undoing must never wait behind new orders. */
public enum Operation {
  COMPENSATE,
  ABANDON,
  LOOK_UP,
  EXECUTE,
  PREPARE;

  /** Whether it takes an order forward, and so needs the order's details and stops in a pause. */
  public boolean forward() {
    return this == EXECUTE || this == PREPARE;
  }
}
