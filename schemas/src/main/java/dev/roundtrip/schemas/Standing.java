package dev.roundtrip.schemas;

import org.jspecify.annotations.Nullable;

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

  /**
   * Where the effect stands: a step that is stuck only because its doubt is overdue is in doubt.
   */
  public Standing ofEffect(@Nullable String trouble) {
    return STILL_IN_DOUBT.equals(trouble) ? IN_DOUBT : this;
  }
}
