package dev.roundtrip.api.orders;

/** Where a step stands with one order, as the routes say it. */
public enum StepStanding {
  WORKING,
  DONE,
  IN_DOUBT,
  UNDOING,
  STUCK,
  CLOSED
}
