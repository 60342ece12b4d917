package dev.roundtrip.runtime.step.rules;

import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;

/** What a step can report, whatever it calls it. */
public enum Milestone {
  STARTED(Signal.NOTE, Standing.WORKING),
  DONE(Signal.DONE, Standing.DONE),
  SKIPPED(Signal.DONE, Standing.DONE),
  FAILED(Signal.GAVE_UP, Standing.CLOSED),
  LATE_EFFECT_FOUND(Signal.NOTE, Standing.UNDOING),
  ABANDONED(Signal.NOTE, Standing.CLOSED),
  UNDONE(Signal.GAVE_UP, Standing.CLOSED),
  UNDO_DELAYED(Signal.GAVE_UP, Standing.UNDOING),
  UNDO_FAILED(Signal.GAVE_UP, Standing.STUCK),
  UNDO_RETRIED(Signal.NOTE, Standing.UNDOING),
  UNDO_SETTLED(Signal.GAVE_UP, Standing.CLOSED),
  /** Only a step whose policy lets it refuse a cancellation reports this. */
  CANCEL_REFUSED(Signal.NOTE, Standing.DONE),
  /** Only a step whose policy follows the order's terms reports this and the rest. */
  AWAITED(Signal.NOTE, Standing.AWAITING),
  SECURED(Signal.DONE, Standing.DONE),
  DUE(Signal.DONE, Standing.DONE),
  /** What was secured or due has been taken. */
  TAKEN(Signal.NOTE, Standing.DONE),
  CAPTURE_OVERDUE(Signal.NOTE, Standing.STUCK),
  NO_LONGER_DUE(Signal.GAVE_UP, Standing.CLOSED),
  /** A part's amount comes off what is secured or due. */
  REDUCED(Signal.NOTE, Standing.CLOSED),
  /** The order's other undos leave nothing for this one. */
  NOTHING_TO_UNDO(Signal.GAVE_UP, Standing.CLOSED);

  final Signal signal;
  final Standing standing;

  Milestone(Signal signal, Standing standing) {
    this.signal = signal;
    this.standing = standing;
  }
}
