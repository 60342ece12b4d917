package dev.roundtrip.inventory.kafka;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.inventory.rules.HoldRules.Decision;
import dev.roundtrip.inventory.rules.Level;
import dev.roundtrip.inventory.rules.Shelves;
import dev.roundtrip.inventory.rules.ShortageRules;
import dev.roundtrip.runtime.kafka.PartitionState;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.schemas.Line;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the orders that a warehouse's shortages fall on. When a shortage changes, a review goes
 * through the warehouse's holds from the newest, a portion at each tick. It ends once every missing
 * unit is accounted for and every order that was short has been seen.
 */
final class Shortages {
  /**
   * One warehouse's shortages, added up. As a rule there are none, and nothing is stored.
   *
   * @param units how many held units its shelves do not have
   * @param holds how many holds have said that they are short
   * @param due whether a review has yet to end
   */
  record Shortage(long units, long holds, boolean due) {
    static final Shortage NONE = new Shortage(0, 0, false);

    /** What is stored once a review has found nothing new. */
    @Nullable Shortage reviewed() {
      return units == 0 && holds == 0 ? null : new Shortage(units, holds, false);
    }
  }

  /** How far a review has come. It is not stored: a new owner starts again. */
  private static final class Review {
    final Map<String, Long> borne = new HashMap<>();
    final Deque<String> keys = new ArrayDeque<>();
    @Nullable String page;
    long unitsBorne;
    long shortHoldsSeen;
  }

  static final StoredType<Shortage> SHORTAGE_TABLE = StoredType.of("shortage", Shortage.class);
  private static final int MAX_REVIEWED = 128;

  private final StateTable<Shortage> shortages;
  private final Holds holds;
  private final Map<String, Review> reviews = new LinkedHashMap<>();

  Shortages(PartitionState partition, Holds holds) {
    this.shortages = partition.table(SHORTAGE_TABLE);
    this.holds = holds;
    shortages.scan("", null, Integer.MAX_VALUE).stream()
        .filter(each -> each.getValue().due())
        .forEach(each -> reviews.put(each.getKey(), new Review()));
  }

  /** A review under way starts again, since it would otherwise tell older orders what is stale. */
  void levelChanged(String warehouse, Level before, Level after) {
    boolean moved = before.onHand() != after.onHand() || before.held() != after.held();
    if (moved && (before.shortBy() > 0 || after.shortBy() > 0)) {
      Shortage old = of(warehouse);
      keep(
          warehouse,
          new Shortage(old.units() + after.shortBy() - before.shortBy(), old.holds(), true));
      reviews.put(warehouse, new Review());
    }
  }

  void holdChanged(@Nullable Hold before, Hold after) {
    boolean was = before != null && before.missing() != null;
    if (was != (after.missing() != null)) {
      String warehouse = after.context().warehouse();
      Shortage old = of(warehouse);
      keep(warehouse, new Shortage(old.units(), old.holds() + (was ? -1 : 1), old.due()));
      if (after.held().isEmpty()) {
        // It ended outside the review, whose count of short holds may include it.
        reviews.replace(warehouse, new Review());
      }
    }
  }

  /** Takes one warehouse's review a portion further. Warehouses take turns. */
  void review(Function<String, Shelves> shelvesOf, Instant now, Consumer<Decision> apply) {
    if (reviews.isEmpty()) {
      return;
    }
    String warehouse = reviews.keySet().iterator().next();
    Review review = requireNonNull(reviews.remove(warehouse));
    Shelves shelves = shelvesOf.apply(warehouse);
    for (int reviewed = 0; reviewed < MAX_REVIEWED; reviewed++) {
      Shortage total = of(warehouse);
      boolean explained =
          review.unitsBorne == total.units() && review.shortHoldsSeen == total.holds();
      if (explained || !fill(warehouse, review)) {
        keep(warehouse, new Shortage(total.units(), total.holds(), false));
        return;
      }
      Hold hold = holds.get(review.keys.remove()).orElseThrow();
      List<Line> missing = ShortageRules.missingFrom(hold, shelves, review.borne);
      for (Line line : missing) {
        review.borne.merge(line.sku(), line.quantity(), Long::sum);
        review.unitsBorne += line.quantity();
      }
      review.shortHoldsSeen += missing.isEmpty() ? 0 : 1;
      ShortageRules.report(hold, missing, shelves, now).ifPresent(apply);
    }
    reviews.put(warehouse, review);
  }

  /** Whether the review has another hold to look at. */
  private boolean fill(String warehouse, Review review) {
    if (review.keys.isEmpty()) {
      for (Map.Entry<String, Holds.Page> page :
          holds.newestFirst(warehouse, review.page, MAX_REVIEWED)) {
        review.page = page.getKey();
        review.keys.addAll(page.getValue().keys());
      }
    }
    return !review.keys.isEmpty();
  }

  private Shortage of(String warehouse) {
    return shortages.get(warehouse).orElse(Shortage.NONE);
  }

  private void keep(String warehouse, Shortage shortage) {
    if (shortage.equals(Shortage.NONE)) {
      shortages.delete(warehouse);
    } else {
      shortages.put(warehouse, shortage);
    }
  }
}
