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

  /** The trouble of a payment that is disputed, and of each refund that waits for the dispute. */
  public static final String DISPUTED = "disputed";

  public static final String DISPUTE_LOST = "dispute_lost";

  /** The trouble of a refund that somebody may have made at the provider already. */
  public static final String REFUNDED_BY_HAND = "refunded_by_hand";

  /** The trouble of a refund of more than is left of the payment. */
  public static final String EXCEEDS_BALANCE = "exceeds_balance";

  /** The trouble of a payment of which some has come back after the order was undone. */
  public static final String SURPLUS = "surplus";

  /** The code of a label that was found void, although no event had asked for that. */
  public static final String VOIDED_AT_PROVIDER = "voided_at_provider";

  /** The trouble of a hold on units that the shelf does not have. */
  public static final String SHORT_ON_SHELF = "short_on_shelf";

  /** Whether the step has given up, and may still have something to undo. */
  public boolean outstanding() {
    return this == IN_DOUBT || this == UNDOING || this == STUCK;
  }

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
