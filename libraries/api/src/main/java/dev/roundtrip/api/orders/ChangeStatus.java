package dev.roundtrip.api.orders;

/** Where a change stands. */
public enum ChangeStatus {
  /** A return whose goods have not been received. */
  ANNOUNCED,
  WORKING,
  /** Only a person can go on. */
  STUCK,
  DONE,
  /** It changed nothing. */
  FAILED,
  /** A return that was ended without its goods. */
  CANCELLED
}
