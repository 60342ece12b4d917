package dev.roundtrip.inventory.rules;

import dev.roundtrip.avro.BackInStock;
import dev.roundtrip.avro.SoldOut;
import dev.roundtrip.avro.StockAdjusted;
import dev.roundtrip.avro.StockSet;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** Decides what a count or an adjustment does to one SKU's level. */
public final class StockRules {
  /** What becomes of a count or an adjustment. */
  public sealed interface Decision {}

  /** The SKU's next level, and the event that reports it. */
  public record Changed(Level level, SpecificRecord event) implements Decision {}

  /** The level is already as asked. */
  public record Unchanged() implements Decision {}

  /** Why it is not possible, and the field of the request that is at fault, if one is. */
  public record Refused(String why, @Nullable String field) implements Decision {}

  private StockRules() {}

  /** Sets the units on hand, or with none stops tracking the SKU. */
  public static Decision count(Optional<Level> before, OptionalLong onHand, String by) {
    Level old = before.orElse(Level.NONE);
    Optional<Decision> refused =
        refusal(old, onHand.orElse(0), onHand.isPresent() ? "onHand" : "tracked");
    if (refused.isPresent()) {
      return refused.get();
    }
    Level level = onHand.isPresent() ? old.withOnHand(onHand.getAsLong()) : Level.UNTRACKED;
    return before.equals(Optional.of(level))
        ? new Unchanged()
        : new Changed(level, new StockSet(level.onHand() - old.onHand(), by));
  }

  /** Changes the units on hand. {@code made} is the adjustment that has used the id, if one has. */
  public static Decision adjust(
      Level old, Optional<Adjustment> made, String id, Adjustment asked, String by) {
    if (made.isPresent()) {
      return made.get().equals(asked)
          ? new Unchanged()
          : new Refused("This id was used for another adjustment of the SKU.", "id");
    }
    if (!old.tracked()) {
      return new Refused("This SKU's stock is not tracked. Set onHand to track it.", null);
    }
    long onHand = old.onHand() + asked.change();
    return refusal(old, onHand, "change")
        .orElseGet(
            () ->
                new Changed(
                    old.withOnHand(onHand),
                    new StockAdjusted(id, asked.change(), asked.reason(), by)));
  }

  /** The event that says that a known SKU has sold out or is back, if this change does either. */
  public static Optional<SpecificRecord> availabilityNews(Optional<Level> before, Level after) {
    return before
        .filter(old -> old.inStock() != after.inStock())
        .map(old -> after.inStock() ? new BackInStock() : new SoldOut());
  }

  private static Optional<Decision> refusal(Level level, long onHand, String field) {
    if (onHand < level.held()) {
      return Optional.of(
          new Refused(
              "That would leave %d on hand, and orders hold %d. Nothing was changed."
                  .formatted(onHand, level.held()),
              field));
    }
    if (onHand > Level.MAX_ON_HAND) {
      return Optional.of(
          new Refused(
              "That would leave more than %d on hand. Nothing was changed."
                  .formatted(Level.MAX_ON_HAND),
              field));
    }
    return Optional.empty();
  }
}
