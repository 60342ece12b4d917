package dev.roundtrip.inventory.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.avro.StockCovered;
import dev.roundtrip.avro.StockShort;
import dev.roundtrip.inventory.rules.HoldRules.Decision;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Signal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides which orders go short when the shelf has less than orders hold: the newest. */
public final class ShortageRules {
  private ShortageRules() {}

  /**
   * The hold's units that the shelf does not have.
   *
   * @param borne the missing units of each SKU that newer holds account for
   */
  public static List<Line> missingFrom(Hold hold, Shelves shelves, Map<String, Long> borne) {
    List<Line> missing = new ArrayList<>();
    for (Line line : hold.held()) {
      long left =
          shelves.level(line.sku()).orElseThrow().shortBy() - borne.getOrDefault(line.sku(), 0L);
      if (left > 0) {
        missing.add(line.withQuantity(Math.min(left, line.quantity())));
      }
    }
    return List.copyOf(missing);
  }

  /** Says what is missing, or that nothing is any more, unless the hold has said so last. */
  public static Optional<Decision> report(
      Hold hold, List<Line> missing, Shelves shelves, Instant now) {
    if (missing.equals(requireNonNullElse(hold.missing(), List.<Line>of()))) {
      return Optional.empty();
    }
    return Optional.of(
        new HoldTransition(hold, hold.lastEventId(), shelves, now)
            .unnumbered(
                hold.next(hold.phase(), hold.lines()).lacking(missing.isEmpty() ? null : missing),
                Signal.NOTE,
                null,
                missing.isEmpty() ? new StockCovered() : new StockShort(Line.toAvro(missing))));
  }
}
