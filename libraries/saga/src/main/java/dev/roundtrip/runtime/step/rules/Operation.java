package dev.roundtrip.runtime.step.rules;

/** The provider calls. Of the two that go forward, the more urgent is listed first. */
public enum Operation {
  CAPTURE,
  COMPENSATE,
  ABANDON,
  LOOK_UP,
  REVIEW,
  EXECUTE,
  PREPARE;

  /** Whether it takes an order forward, and so needs the order's details and stops in a pause. */
  public boolean forward() {
    return this == EXECUTE || this == PREPARE;
  }
}
