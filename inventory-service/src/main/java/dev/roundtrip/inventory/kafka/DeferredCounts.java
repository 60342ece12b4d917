package dev.roundtrip.inventory.kafka;

import dev.roundtrip.inventory.rules.DeferredCount;
import dev.roundtrip.runtime.Upgrade;
import dev.roundtrip.runtime.kafka.Memos;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One partition's deferred counts, by their levels' keys. As a rule there are none. */
final class DeferredCounts {
  static final StoredType<DeferredCount> DEFERRED_TABLE =
      StoredType.of("deferred-count", DeferredCount.class);

  /** The first format whose levels may have less on hand than orders hold. */
  private static final int SHORT_LEVELS = 2;

  private final Upgrade upgrade;
  private final StateTable<DeferredCount> stored;
  private final Memos<DeferredCount> memos;
  private final Map<String, DeferredCount> all = new HashMap<>();
  private final Set<String> due = new HashSet<>();

  DeferredCounts(PartitionContext partition) {
    this.upgrade = partition.upgrade();
    this.stored = partition.table(DEFERRED_TABLE);
    this.memos = partition.memos(DEFERRED_TABLE);
    stored
        .scan("", null, Integer.MAX_VALUE)
        .forEach(each -> all.put(each.getKey(), each.getValue()));
    // The partition's last owner may have known nothing of them.
    due.addAll(all.keySet());
  }

  boolean mayBeShort() {
    return upgrade.finished(SHORT_LEVELS);
  }

  Optional<DeferredCount> get(String key) {
    return Optional.ofNullable(all.get(key));
  }

  /** Keeps the count while any of its units are missing. */
  void keep(String key, DeferredCount count) {
    if (count.missing() > 0) {
      all.put(key, count);
      stored.putAway(key, count);
      memos.put(key, count);
    } else if (all.remove(key) != null) {
      stored.delete(key);
      memos.delete(key);
    }
    due.remove(key);
  }

  void levelChanged(String key) {
    if (all.containsKey(key)) {
      due.add(key);
    }
  }

  /** The keys of the counts of which more may be booked now. */
  List<String> due() {
    return all.isEmpty() ? List.of() : List.copyOf(mayBeShort() ? all.keySet() : due);
  }
}
