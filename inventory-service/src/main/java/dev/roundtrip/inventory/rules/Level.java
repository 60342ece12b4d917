package dev.roundtrip.inventory.rules;

import dev.roundtrip.api.stock.StockApi;

/**
 * One SKU's stock in one warehouse.
 *
 * @param tracked an untracked SKU is always available, and is never held
 * @param confirming held for orders that are still under way
 * @param confirmed held for completed orders, until they are dispatched
 */
public record Level(boolean tracked, long onHand, long confirming, long confirmed) {
  public static final long MAX_ON_HAND = StockApi.MAX_ON_HAND;
  public static final Level NONE = new Level(true, 0, 0, 0);
  public static final Level UNTRACKED = new Level(false, 0, 0, 0);

  public Level {
    if (confirming < 0 || confirmed < 0 || onHand < 0) {
      throw new IllegalStateException(
          "a level cannot have %d on hand, %d confirming and %d confirmed"
              .formatted(onHand, confirming, confirmed));
    }
  }

  public long available() {
    return Math.max(0, onHand - held());
  }

  /** The units that orders hold and the shelf does not have. */
  public long shortBy() {
    return Math.max(0, held() - onHand);
  }

  public long held() {
    return confirming + confirmed;
  }

  public boolean inStock() {
    return !tracked || available() > 0;
  }

  public Level withOnHand(long units) {
    return new Level(true, units, confirming, confirmed);
  }

  Level reserve(long units) {
    return new Level(tracked, onHand, confirming + units, confirmed);
  }

  Level confirm(long units) {
    return new Level(tracked, onHand, confirming - units, confirmed + units);
  }

  Level releaseConfirming(long units) {
    return reserve(-units);
  }

  Level releaseConfirmed(long units) {
    return new Level(tracked, onHand, confirming, confirmed - units);
  }

  Level restock(long units) {
    return withOnHand(onHand + units);
  }

  Level handOver(long units) {
    return new Level(tracked, Math.max(0, onHand - units), confirming, confirmed - units);
  }
}
