package dev.roundtrip.schemas;

/** Where a step stands with one order. */
public enum Standing {
  WORKING,
  DONE,
  /** It has given up, but its call may have taken effect. */
  IN_DOUBT,
  UNDOING,
  /** Its undo was refused, or its undo or its doubt is overdue: a person must look. */
  STUCK,
  /** Nothing took effect, or what did has been undone. */
  CLOSED;

  /** The trouble of a step that is {@link #STUCK} because its doubt is overdue. */
  public static final String STILL_IN_DOUBT = "still_in_doubt";
}
