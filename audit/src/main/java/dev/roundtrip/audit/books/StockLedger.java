package dev.roundtrip.audit.books;

import dev.roundtrip.audit.words.Phrase;
import dev.roundtrip.base.Period;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Recounts every warehouse from its changes, which must come in order of their numbers. */
public final class StockLedger {
  private static final class Warehouse {
    final Map<String, StockLevel> levels = new HashMap<>();
    final Set<String> miscounted = new HashSet<>();
    long sequence;
    @Nullable Movement last;
    boolean whole = true;
    boolean counting = true;
  }

  private final Map<String, Warehouse> warehouses = new TreeMap<>();
  private final Period period;
  private final Instant until;
  private final Consumer<Finding> findings;

  /** Counts the changes before {@code until}, and reports the faults that fall in the period. */
  public StockLedger(Period period, Instant until, Consumer<Finding> findings) {
    this.period = period;
    this.until = until;
    this.findings = findings;
  }

  public void record(Movement movement) {
    Warehouse warehouse = warehouses.computeIfAbsent(movement.warehouse(), name -> new Warehouse());
    if (movement.sequence() > warehouse.sequence + 1) {
      if (!movement.firm()) {
        // The changes before it were made as the replay began. The count ends here.
        warehouse.counting = false;
        return;
      }
      warehouse.whole = false;
      report(
          movement,
          Finding.Kind.MISSING_EVENT,
          Phrase.of(
              "changeMissing", movement.warehouse(), warehouse.sequence, movement.sequence()));
    } else if (movement.sequence() == warehouse.sequence) {
      if (warehouse.last != null
          && warehouse.last.time() == movement.time()
          && warehouse.last.changes().equals(movement.changes())
          && Objects.equals(warehouse.last.orderId(), movement.orderId())) {
        return;
      }
      report(
          movement,
          Finding.Kind.IMPOSSIBLE_SEQUENCE,
          Phrase.of("changeTwice", movement.warehouse(), movement.sequence()));
    }
    warehouse.sequence = movement.sequence();
    warehouse.last = movement;
    warehouse.counting &= Instant.ofEpochMilli(movement.time()).isBefore(until);
    if (warehouse.counting) {
      movement.changes().forEach(change -> count(warehouse, movement, change));
    }
  }

  private void count(Warehouse warehouse, Movement movement, Movement.Change change) {
    Movement.Stated stated = movement.stated();
    StockLevel before = warehouse.levels.get(change.sku());
    if (before == null) {
      before = new StockLevel(movement.warehouse(), change.sku(), true, 0, 0, 0, 0);
    }
    StockLevel level = before.after(change, stated == null ? before.tracked() : stated.tracked());
    warehouse.levels.put(change.sku(), level);
    if (!warehouse.whole
        || !level.tracked()
        || !period.contains(Instant.ofEpochMilli(movement.time()))) {
      return;
    }
    // A count may leave orders short, but a reservation may take only what is available.
    if (change.confirming() > before.available() || (level.belowZero() && !before.belowZero())) {
      report(
          movement,
          Finding.Kind.STOCK_BELOW_ZERO,
          Phrase.of(
              "belowZero",
              level.sku(),
              level.warehouse(),
              level.onHand(),
              level.confirming() + level.confirmed(),
              level.available()));
    }
    if (stated != null
        && (stated.onHand() != level.onHand() || stated.available() != level.available())
        && warehouse.miscounted.add(level.sku())) {
      report(
          movement,
          Finding.Kind.STOCK_MISCOUNTED,
          Phrase.of(
              "miscounted",
              level.sku(),
              level.warehouse(),
              level.onHand(),
              level.available(),
              stated.onHand(),
              stated.available()));
    }
  }

  private void report(Movement movement, Finding.Kind kind, Phrase detail) {
    findings.accept(new Finding(kind, movement.orderId(), detail, movement.position()));
  }

  /** By warehouse, then SKU. */
  public List<StockLevel> levels() {
    return warehouses.values().stream()
        .flatMap(warehouse -> new TreeMap<>(warehouse.levels).values().stream())
        .toList();
  }
}
