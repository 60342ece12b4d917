package dev.roundtrip.runtime.step.rules;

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
  CLOSED
}
