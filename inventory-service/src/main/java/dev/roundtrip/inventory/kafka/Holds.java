package dev.roundtrip.inventory.kafka;

import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.runtime.Upgrade;
import dev.roundtrip.runtime.kafka.PartitionState;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.schemas.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Every hold of a partition, and an index of those that keep units off sale, newest first. Orders
 * that were placed in one millisecond share a record of the index.
 *
 * <p>Format 1 has no index and would not keep one up. It is begun when the upgrade is finished, and
 * the holds from before are entered once, a portion at a time.
 */
final class Holds {
  /** The keys of some holds, newest first. */
  record Page(List<String> keys) {}

  /** How far the holds from before the index have been entered. */
  record Backfill(String after, boolean done) {}

  private static final StoredType<Hold> HOLD_TABLE = StoredType.of("hold", Hold.class);
  static final StoredType<Page> HOLDING_TABLE = StoredType.of("holding", Page.class);
  private static final StoredType<Backfill> BACKFILL_TABLE =
      StoredType.of("backfill", Backfill.class);
  private static final String BACKFILL_KEY = "holding";
  private static final int MAX_BACKFILLED = 256;

  /** Times are subtracted from it, so that all have as many digits and the newest sorts first. */
  private static final long END_OF_TIME = 999_999_999_999_999L;

  private final Upgrade upgrade;
  private final StateTable<Hold> holds;
  private final StateTable<Page> pages;
  private final StateTable<Backfill> backfills;
  private @Nullable Backfill backfill;

  Holds(PartitionState partition) {
    this.upgrade = partition.upgrade();
    this.holds = partition.table(HOLD_TABLE);
    this.pages = partition.table(HOLDING_TABLE);
    this.backfills = partition.table(BACKFILL_TABLE);
    this.backfill = backfills.get(BACKFILL_KEY).orElse(null);
  }

  Optional<Hold> get(String key) {
    return holds.get(key);
  }

  /** {@code soon} says whether the hold is likely to be read again soon. */
  void put(@Nullable Hold before, Hold hold, boolean soon) {
    if (soon) {
      holds.put(hold.key(), hold);
    } else {
      holds.putAway(hold.key(), hold);
    }
    boolean held = before != null && !before.held().isEmpty();
    if (backfill != null && held == hold.held().isEmpty()) {
      index(hold);
    }
  }

  /** Enters a portion of the older holds, and says whether the index is whole. */
  boolean completeIndex() {
    if (backfill == null ? upgrade.finished(Part.FORMAT) : !backfill.done()) {
      String after = backfill == null ? "" : backfill.after();
      List<Map.Entry<String, Hold>> portion = holds.scan("", after, MAX_BACKFILLED);
      for (Map.Entry<String, Hold> each : portion) {
        after = each.getKey();
        if (!each.getValue().held().isEmpty()) {
          index(each.getValue());
        }
      }
      boolean done = portion.size() < MAX_BACKFILLED;
      backfill = new Backfill(done ? "" : after, done);
      backfills.putAway(BACKFILL_KEY, backfill);
    }
    return indexIsWhole();
  }

  private boolean indexIsWhole() {
    return backfill != null && backfill.done();
  }

  /** The warehouse's pages by their keys, from the newest or from the one after that key. */
  List<Map.Entry<String, Page>> newestFirst(String warehouse, @Nullable String after, int limit) {
    return pages.scan(Stockroom.key(warehouse, ""), after, limit);
  }

  private void index(Hold hold) {
    String pageKey =
        Stockroom.key(
            hold.context().warehouse(),
            Long.toString(END_OF_TIME - hold.context().placedAt().toEpochMilli()));
    List<String> keys = new ArrayList<>(pages.get(pageKey).map(Page::keys).orElse(List.of()));
    if (hold.held().isEmpty()) {
      keys.remove(hold.key());
    } else if (indexIsWhole() || !keys.contains(hold.key())) {
      // Until it is whole, a hold can be entered both as it changes and as an older one.
      keys.add(0, hold.key());
    }
    if (keys.isEmpty()) {
      pages.delete(pageKey);
    } else {
      pages.put(pageKey, new Page(keys));
    }
  }
}
