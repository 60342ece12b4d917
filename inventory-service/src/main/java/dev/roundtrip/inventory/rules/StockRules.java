package dev.roundtrip.inventory.rules;

import dev.roundtrip.avro.BackInStock;
import dev.roundtrip.avro.SoldOut;
import dev.roundtrip.avro.StockAdjusted;
import dev.roundtrip.avro.StockSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a count or an adjustment does to one SKU's level. The shelf is the truth, so a count
 * below what orders hold is taken.
 */
public final class StockRules {
  /** What becomes of a count or an adjustment. */
  public sealed interface Decision {}

  /**
   * What is known of a SKU.
   *
   * @param level as the books have it; absent for a new SKU
   * @param missing the units of a {@link DeferredCount} that are still in the books
   * @param mayBeShort whether the books may hold fewer units than orders do
   */
  public record Stock(Optional<Level> level, long missing, boolean mayBeShort) {
    Level booked() {
      return level.orElse(Level.NONE);
    }

    /** The level as it was counted. */
    public Level onShelf() {
      return missing == 0 ? booked() : booked().withOnHand(booked().onHand() - missing);
    }
  }

  /** The SKU's next level, the event that reports it, and the units whose write-off is deferred. */
  public record Changed(Level level, SpecificRecord event, long missing) implements Decision {}

  /** The level is already as asked. */
  public record Unchanged() implements Decision {}

  /** Why it is not possible, and the field of the request that is at fault, if one is. */
  public record Refused(String why, @Nullable String field) implements Decision {}

  private StockRules() {}

  /** Sets the units on hand, or with none stops tracking the SKU. */
  public static Decision count(Stock stock, OptionalLong onHand, String by) {
    Level old = stock.booked();
    if (onHand.isPresent()) {
      return stock.level().isPresent()
              && old.tracked()
              && stock.onShelf().onHand() == onHand.getAsLong()
              && old.onHand() == bookable(stock, onHand.getAsLong())
          ? new Unchanged()
          : take(stock, onHand.getAsLong(), "onHand", change -> new StockSet(change, by));
    }
    if (old.held() > 0) {
      return new Refused(
          "Orders hold %d of this SKU, so it stays tracked. Nothing was changed."
              .formatted(old.held()),
          "tracked");
    }
    return old.tracked()
        ? new Changed(Level.UNTRACKED, new StockSet(-old.onHand(), by), 0)
        : new Unchanged();
  }

  /**
   * Takes a count only if what it expects is on hand. {@code last} is the SKU's last such count
   * that was taken.
   */
  public static Decision countIfExpected(
      Stock stock, long expected, OptionalLong onHand, Optional<CheckedCount> last, String by) {
    Level now = stock.onShelf();
    if (!now.tracked() && onHand.isEmpty()) {
      return new Unchanged();
    }
    if (now.onHand() == expected) {
      return count(stock, onHand, by);
    }
    boolean repeat =
        onHand.isPresent()
            && last.equals(Optional.of(new CheckedCount(expected, onHand.getAsLong())));
    if (repeat && now.tracked() && now.onHand() == onHand.getAsLong()) {
      return new Unchanged();
    }
    return new Refused(
        repeat
            ? "This count was taken before, and the SKU has gone to %d on hand since. Nothing was changed now."
                .formatted(now.onHand())
            : "The SKU has %d on hand, not the %d that were expected. Nothing was changed. Count it again."
                .formatted(now.onHand(), expected),
        "expectedOnHand");
  }

  /** Changes the units on hand. {@code made} is the adjustment that has used the id, if one has. */
  public static Decision adjust(
      Stock stock, Optional<Adjustment> made, String id, Adjustment asked, String by) {
    if (made.isPresent()) {
      return made.get().equals(asked)
          ? new Unchanged()
          : new Refused("This id was used for another adjustment of the SKU.", "id");
    }
    if (!stock.booked().tracked()) {
      return new Refused("This SKU's stock is not tracked. Set onHand to track it.", null);
    }
    return take(
        stock,
        stock.onShelf().onHand() + asked.change(),
        "change",
        change -> new StockAdjusted(id, change, asked.reason(), by));
  }

  /** The event that says that a known SKU has sold out or is back, if this change does either. */
  public static Optional<SpecificRecord> availabilityNews(Optional<Level> before, Level after) {
    return before
        .filter(old -> old.inStock() != after.inStock())
        .map(old -> after.inStock() ? new BackInStock() : new SoldOut());
  }

  private static Decision take(
      Stock stock, long onShelf, String field, LongFunction<SpecificRecord> event) {
    if (onShelf < 0 || onShelf > Level.MAX_ON_HAND) {
      return new Refused(
          "That would leave %d on hand, which must be from 0 to %d. Nothing was changed."
              .formatted(onShelf, Level.MAX_ON_HAND),
          field);
    }
    Level old = stock.booked();
    long booked = bookable(stock, onShelf);
    return new Changed(
        old.withOnHand(booked), event.apply(booked - old.onHand()), booked - onShelf);
  }

  private static long bookable(Stock stock, long onShelf) {
    return stock.mayBeShort() ? onShelf : Math.max(onShelf, stock.booked().held());
  }
}
