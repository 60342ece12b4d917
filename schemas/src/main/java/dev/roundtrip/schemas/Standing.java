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
  CLOSED,
  /** It waits for somebody else to have the effect, and makes no calls. */
  @Since(Terms.FORMAT)
  AWAITING;

  /** The trouble of a step that is {@link #STUCK} because its doubt is overdue. */
  public static final String STILL_IN_DOUBT = "still_in_doubt";

  /**
   * The trouble of a step that is {@link #STUCK} because its provider does not answer a capture.
   */
  public static final String CAPTURE_OVERDUE = "capture_overdue";

  /**
   * The trouble of a step that is {@link #STUCK} because only a person can undo what a person did.
   */
  public static final String UNDO_BY_HAND = "undo_by_hand";

  /**
   * Where the effect stands: a step that is stuck only because its doubt is overdue is in doubt,
   * and one whose capture is overdue is done.
   */
  public Standing ofEffect(@Nullable String trouble) {
    return STILL_IN_DOUBT.equals(trouble)
        ? IN_DOUBT
        : CAPTURE_OVERDUE.equals(trouble) ? DONE : this;
  }
}
