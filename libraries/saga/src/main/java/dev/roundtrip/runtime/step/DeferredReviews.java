package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.schemas.Part;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The orders that a provider named before the upgrade was finished, when no fact could be told yet,
 * and those whose effect has just been adopted.
 */
final class DeferredReviews {
  private static final StoredType<Boolean> DEFERRED_TABLE =
      StoredType.of("deferred-review", Boolean.class);
  private static final int MAX_TAKEN = 64;

  private final PartitionContext partition;
  private final StateTable<Boolean> orders;
  private final Set<String> unanswered = new LinkedHashSet<>();
  private boolean allTaken;

  DeferredReviews(PartitionContext partition) {
    this.partition = partition;
    this.orders = partition.table(DEFERRED_TABLE);
  }

  /** Keeps the order for later, unless it can be reviewed now. */
  boolean defer(String orderId) {
    if (partition.upgrade().finished(Part.FORMAT)) {
      return false;
    }
    add(orderId);
    return true;
  }

  void add(String orderId) {
    orders.putAway(orderId, true);
    allTaken = false;
  }

  /** Whether every order has been taken and reviewed. */
  boolean allAnswered(RunStore store) {
    return store.dropReviewed(unanswered) && allTaken;
  }

  /** Removes some of the orders and names them, once the upgrade is finished. */
  List<String> takeDue() {
    if (allTaken || !partition.upgrade().finished(Part.FORMAT)) {
      return List.of();
    }
    List<String> due = orders.scan("", null, MAX_TAKEN).stream().map(Map.Entry::getKey).toList();
    due.forEach(orders::delete);
    unanswered.addAll(due);
    allTaken = due.isEmpty();
    return due;
  }
}
