package dev.roundtrip.inventory.rules;

/**
 * A count below what orders hold, taken before the upgrade is finished. Format 1 cannot read such a
 * level, so the books go down only to what is held, and the rest is taken off as orders let go.
 *
 * @param booked the units on hand in the books
 * @param missing how many of them are not on the shelf
 * @param by who counted
 */
public record DeferredCount(long booked, long missing, String by) {
  /** How many of the level's units are missing now. A higher count since has found them. */
  public long missingFrom(Level level) {
    return level.onHand() > booked ? 0 : Math.min(missing, level.onHand());
  }
}
