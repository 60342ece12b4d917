package dev.roundtrip.api.orders;

/** Where a step stands with one order, as the routes say it. */
public enum StepStanding {
  WORKING,
  AWAITING,
  DONE,
  IN_DOUBT,
  UNDOING,
  STUCK,
  CLOSED
}
