package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.kafka.PartitionState;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.runtime.step.rules.PartRuns;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.runtime.step.rules.Progress;
import dev.roundtrip.runtime.step.rules.Runs;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One partition's runs. An order without parts has only its checkout's progress. */
final class RunStore {
  static final StoredType<Progress> PROGRESS_TABLE = StoredType.of("progress", Progress.class);
  static final StoredType<PartRuns> PARTS_TABLE = StoredType.of("parts", PartRuns.class);

  private final StateTable<Progress> progresses;
  private final StateTable<PartRuns> parts;

  RunStore(PartitionState partition) {
    this.progresses = partition.table(PROGRESS_TABLE);
    this.parts = partition.table(PARTS_TABLE);
  }

  Optional<Runs> find(String orderId) {
    return progresses.get(orderId).map(checkout -> new Runs(checkout, partsOf(checkout)));
  }

  /** No part comes before the checkout's effect, so a checkout pays for no second read. */
  private PartRuns partsOf(Progress checkout) {
    return checkout.phase() == Phase.PREPARING || checkout.phase() == Phase.STARTED
        ? PartRuns.NONE
        : parts.get(checkout.orderId()).orElse(PartRuns.NONE);
  }

  /** A page of them, by their orders' ids. */
  List<Progress> checkoutsAfter(@Nullable String orderId, int limit) {
    return progresses.scan("", orderId, limit).stream().map(Map.Entry::getValue).toList();
  }

  /** Takes orders out of the set until one is still under review, and says whether none is left. */
  boolean dropReviewed(Set<String> orderIds) {
    for (var orders = orderIds.iterator(); orders.hasNext(); orders.remove()) {
      if (get(orders.next()).underReview()) {
        return false;
      }
    }
    return true;
  }

  /** For an order that has open work. */
  Runs get(String orderId) {
    return find(orderId)
        .orElseThrow(
            () -> new IllegalStateException("there is open work but no progress for " + orderId));
  }

  void save(@Nullable Runs before, Runs after) {
    if (before == null || !after.checkout().equals(before.checkout())) {
      progresses.put(after.orderId(), after.checkout());
    }
    if (!after.parts().equals(before == null ? PartRuns.NONE : before.parts())) {
      if (after.parts().isEmpty()) {
        parts.delete(after.orderId());
      } else {
        parts.put(after.orderId(), after.parts());
      }
    }
  }

  /** Stops keeping an order that is at rest in memory. */
  void forget(String orderId) {
    progresses.forget(orderId);
    parts.forget(orderId);
  }
}
