package dev.roundtrip.inventory.rules;

import dev.roundtrip.avro.Confirmed;
import dev.roundtrip.avro.HandedOver;
import dev.roundtrip.avro.OrderLine;
import dev.roundtrip.avro.Released;
import dev.roundtrip.avro.Reserved;
import dev.roundtrip.avro.Restocked;
import dev.roundtrip.schemas.Line;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;

/** What happens to some of an order's units. */
public enum Movement {
  RESERVE,
  CONFIRM,
  HAND_OVER,
  RELEASE_CONFIRMING,
  RELEASE_CONFIRMED,
  RESTOCK;

  static Movement releasing(Hold.Phase from) {
    return from == Hold.Phase.CONFIRMING ? RELEASE_CONFIRMING : RELEASE_CONFIRMED;
  }

  /** The next level of each line's SKU. */
  public Map<String, Level> of(List<Line> lines, Function<String, Level> levelOf) {
    Map<String, Level> levels = new LinkedHashMap<>();
    lines.forEach(line -> levels.put(line.sku(), of(levelOf.apply(line.sku()), line.quantity())));
    return levels;
  }

  private Level of(Level level, long units) {
    return switch (this) {
      case RESERVE -> level.reserve(units);
      case CONFIRM -> level.confirm(units);
      case HAND_OVER -> level.handOver(units);
      case RELEASE_CONFIRMING -> level.releaseConfirming(units);
      case RELEASE_CONFIRMED -> level.releaseConfirmed(units);
      case RESTOCK -> level.restock(units);
    };
  }

  /** The body of the event that says so. */
  SpecificRecord body(List<OrderLine> lines, long stockSequence) {
    return switch (this) {
      case RESERVE -> new Reserved(lines, stockSequence);
      case CONFIRM -> new Confirmed(lines, stockSequence);
      case HAND_OVER -> new HandedOver(lines, stockSequence);
      case RELEASE_CONFIRMING, RELEASE_CONFIRMED -> new Released(lines, stockSequence);
      case RESTOCK -> new Restocked(lines, stockSequence);
    };
  }
}
