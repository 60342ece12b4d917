package dev.roundtrip.runtime.step.rules;

import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Since;
import dev.roundtrip.schemas.Terms;

/** Where one step is with one order. Before the first of these there is no {@link Progress}. */
public enum Phase {
  /** The step before is done. Nothing has been done that could take effect. */
  PREPARING,
  /** The provider's id is committed, so the effect may be asked for. */
  STARTED,
  DONE,
  /** Done, with nothing to undo. */
  SKIPPED,
  /** It has given up, and must learn whether the effect happened. */
  IN_DOUBT,
  /** No call of ours is still on its way, but the provider cannot bar the effect. */
  WATCHING,
  UNDOING,
  /** The undo was refused. Only a person can go on. */
  STUCK,
  /** A person asked for another try. Look first. */
  RETRYING,
  /** A person says that it is put right. Look first. */
  SETTLING,
  /** The provider has listed its undo as failed after all. */
  RECHECKING,
  UNDONE,
  /** A cancellation came too late: the parcel has left. */
  GONE,
  /** Nothing took effect, or a person has settled it. */
  CLOSED,
  /**
   * Somebody else is to have the effect. No call is made until a prompt comes or the time is up.
   */
  @Since(Terms.FORMAT)
  AWAITING,
  /** It looks whether the awaited effect has happened. */
  @Since(Terms.FORMAT)
  CHECKING,
  /**
   * The effect is authorised, and the order has gone on. No call is made until it is to be taken.
   */
  @Since(Terms.FORMAT)
  SECURED,
  /** It looks whether the authorisation still stands. */
  @Since(Terms.FORMAT)
  VERIFYING,
  @Since(Terms.FORMAT)
  CAPTURING,
  /** The order has gone on, and a person will record the effect later. */
  @Since(Terms.FORMAT)
  DUE,
  /** A person recorded the effect before the step before was done. */
  @Since(Terms.FORMAT)
  RECORDED,
  /**
   * Its undo has not been made, and waits for the rest of the order: for a capture or a dispute to
   * end, or for the other labels to be voided.
   */
  @Since(Part.FORMAT)
  WITHHELD;

  /** Whether the effect has happened, and nobody is undoing it. */
  public boolean stands() {
    return this == DONE || this == GONE;
  }

  /** Whether somebody else may still have the effect in time. */
  public boolean awaits() {
    return this == AWAITING || this == CHECKING;
  }
}
