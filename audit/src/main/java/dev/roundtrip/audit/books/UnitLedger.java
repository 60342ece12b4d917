package dev.roundtrip.audit.books;

import static dev.roundtrip.audit.books.Finding.Kind.IMPOSSIBLE_SEQUENCE;
import static dev.roundtrip.audit.books.Finding.Kind.STOCK_MISCOUNTED;
import static dev.roundtrip.audit.books.Finding.Kind.STOCK_NEVER_RETURNED;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.audit.words.Phrase;
import dev.roundtrip.avro.Confirmed;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.LinesCancelled;
import dev.roundtrip.avro.OrderLine;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.avro.ParcelDispatched;
import dev.roundtrip.avro.Released;
import dev.roundtrip.avro.Reserved;
import dev.roundtrip.avro.Restocked;
import dev.roundtrip.avro.ReturnAnnounced;
import dev.roundtrip.avro.ReturnCancelled;
import dev.roundtrip.avro.ReturnReceived;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One order's units in each of its warehouses: what the order service says became of them, and
 * whether inventory moved just those.
 */
final class UnitLedger {
  /** Units that one warehouse is to move for a part. */
  record Request(AuditedEvent entry, String warehouse, Map<String, Long> units) {}

  /** The order in one warehouse. Units are by SKU, and no count is 0. */
  private static final class Share {
    final String warehouse;
    Map<String, Long> ordered = Map.of();

    /** Neither cancelled nor dispatched. */
    Map<String, Long> left = Map.of();

    /** Dispatched, and in no return. */
    final Map<String, Long> out = new HashMap<>();

    final Map<Part, Map<String, Long>> returns = new HashMap<>();
    final Map<Part, Request> unanswered = new LinkedHashMap<>();

    Map<String, Long> reserved = Map.of();
    Map<String, Long> held = Map.of();
    @Nullable AuditedEvent hold;
    boolean hasReserved;
    boolean hasConfirmed;

    Share(String warehouse) {
      this.warehouse = warehouse;
    }
  }

  /** Movements that do not add up. They prove something only if no event is missing. */
  final List<Finding> faults = new ArrayList<>();

  long cancelled;
  long returned;
  long restocked;

  private final String ownWarehouse;
  private final Map<String, Share> shares = new LinkedHashMap<>();
  private boolean inParcels;

  UnitLedger(EventChain chain, String ownWarehouse) {
    this.ownWarehouse = ownWarehouse;
    for (AuditedEvent entry : chain.entries()) {
      if (entry.event().step().equals(Route.ORDER)) {
        admit(entry);
      } else if (entry.event().step().equals(Route.INVENTORY)) {
        move(entry);
      }
    }
    if (inSeveralWarehouses()) {
      chain.entries().forEach(this::checkAllOrNone);
    }
  }

  boolean inSeveralWarehouses() {
    return shares.size() > (shares.containsKey(ownWarehouse) ? 1 : 0);
  }

  /** Each reservation that has been neither released nor handed over as a whole. */
  List<AuditedEvent> holds() {
    List<AuditedEvent> holds = new ArrayList<>(1);
    for (Share share : shares.values()) {
      if (share.hold != null) {
        holds.add(share.hold);
      }
    }
    return holds;
  }

  Stream<Request> unanswered() {
    return shares.values().stream().flatMap(share -> share.unanswered.values().stream());
  }

  private void admit(AuditedEvent entry) {
    Object body = entry.event().body();
    Part part = entry.event().part();
    if (part != null) {
      admit(entry, part);
    } else if (body instanceof OrderPlaced placed) {
      byWarehouse(
          placed.getLines(),
          (share, units) -> {
            share.ordered = units;
            share.left = new HashMap<>(units);
          });
    } else if (body instanceof Dispatched) {
      for (Share share : shares.values()) {
        if (inParcels && !share.left.isEmpty()) {
          report(entry, STOCK_MISCOUNTED, Phrase.of("unitsUnpacked"));
        }
        add(share.out, share.left);
        share.left = Map.of();
      }
    }
  }

  private void admit(AuditedEvent entry, Part part) {
    Object body = entry.event().body();
    if (body instanceof LinesCancelled lines) {
      byWarehouse(
          lines.getLines(),
          (share, units) -> {
            takeFromOrder(entry, part, share, units);
            cancelled += total(units);
          });
    } else if (body instanceof ParcelDispatched parcel) {
      inParcels = true;
      byWarehouse(
          parcel.getLines(),
          (share, units) -> {
            takeFromOrder(entry, part, share, units);
            add(share.out, units);
          });
    } else if (body instanceof ReturnAnnounced announced) {
      byWarehouse(
          announced.getLines(),
          (share, units) -> {
            share.returns.put(part, units);
            if (!take(share.out, units)) {
              report(entry, STOCK_MISCOUNTED, Phrase.of("moreThanLeft"));
            }
          });
    } else if (body instanceof ReturnCancelled) {
      shares.values().forEach(share -> add(share.out, share.returns.getOrDefault(part, Map.of())));
    } else if (body instanceof ReturnReceived received) {
      shares
          .values()
          .forEach(share -> returned += total(share.returns.getOrDefault(part, Map.of())));
      byWarehouse(
          received.getLines(),
          (share, units) -> {
            share.unanswered.put(part, new Request(entry, share.warehouse, units));
            if (!take(new HashMap<>(share.returns.getOrDefault(part, Map.of())), units)) {
              report(entry, STOCK_MISCOUNTED, Phrase.of("moreThanAnnounced"));
            }
          });
    }
  }

  private void takeFromOrder(AuditedEvent entry, Part part, Share share, Map<String, Long> units) {
    share.unanswered.put(part, new Request(entry, share.warehouse, units));
    if (!take(share.left, units)) {
      report(entry, STOCK_MISCOUNTED, Phrase.of("moreThanRemained"));
    }
  }

  private void move(AuditedEvent entry) {
    Event event = entry.event();
    List<OrderLine> lines = Movement.linesOf(event);
    if (lines == null) {
      return;
    }
    Share share = shareIn(event.context().warehouse());
    Map<String, Long> moved = new HashMap<>();
    lines.forEach(line -> count(moved, line));
    Part part = event.part();
    if (part != null) {
      moveForPart(entry, part, share, moved);
    } else if (event.is(Reserved.class) || !share.hasReserved) {
      share.hasReserved = true;
      share.hold = event.is(Reserved.class) ? entry : null;
      share.reserved = moved;
      share.held = new HashMap<>(moved);
      // An untracked SKU is ordered but never held.
      if (!share.ordered.entrySet().containsAll(moved.entrySet())) {
        report(entry, STOCK_MISCOUNTED, Phrase.of("notAsOrdered"));
      }
    } else {
      if (!moved.equals(share.held)) {
        report(entry, kindOfMismatch(event), Phrase.of("notAsReserved"));
      }
      if (event.is(Confirmed.class)) {
        share.hasConfirmed = true;
      } else {
        share.hold = null;
      }
    }
  }

  private void moveForPart(AuditedEvent entry, Part part, Share share, Map<String, Long> moved) {
    Request request = share.unanswered.remove(part);
    Map<String, Long> asked = new HashMap<>(request == null ? Map.of() : request.units());
    boolean right;
    if (entry.event().is(Restocked.class)) {
      restocked += total(moved);
      // Which SKUs are tracked may have changed since the sale.
      right = asked.entrySet().containsAll(moved.entrySet());
    } else if (share.hold == null) {
      // The whole order was released first.
      right = moved.isEmpty();
    } else {
      asked.keySet().retainAll(share.reserved.keySet());
      right = take(share.held, moved) && moved.equals(asked);
    }
    if (!right) {
      report(entry, kindOfMismatch(entry.event()), Phrase.of("notThePartsUnits", part.id()));
    }
  }

  /** The order's own warehouse speaks for all of them. */
  private void checkAllOrNone(AuditedEvent entry) {
    Event event = entry.event();
    if (!entry.firm() || !event.series().equals(Route.INVENTORY)) {
      return;
    }
    for (Share share : shares.values()) {
      if ((event.is(Reserved.class) && !share.hasReserved)
          || (event.is(Confirmed.class) && !share.hasConfirmed)) {
        report(entry, IMPOSSIBLE_SEQUENCE, Phrase.of("notEveryWarehouse", share.warehouse));
      }
    }
  }

  private static Finding.Kind kindOfMismatch(Event event) {
    return event.is(Released.class) ? STOCK_NEVER_RETURNED : STOCK_MISCOUNTED;
  }

  private void byWarehouse(List<OrderLine> lines, BiConsumer<Share, Map<String, Long>> each) {
    Map<Share, Map<String, Long>> units = new LinkedHashMap<>();
    for (OrderLine line : lines) {
      if (line.getGoods()) {
        Share share = shareIn(requireNonNullElse(line.getWarehouse(), ownWarehouse));
        count(units.computeIfAbsent(share, first -> new HashMap<>()), line);
      }
    }
    units.forEach(each);
  }

  private Share shareIn(String warehouse) {
    return shares.computeIfAbsent(warehouse, Share::new);
  }

  private static void count(Map<String, Long> units, OrderLine line) {
    units.merge(line.getSku(), line.getQuantity(), Long::sum);
  }

  private static void add(Map<String, Long> to, Map<String, Long> units) {
    units.forEach((sku, more) -> to.merge(sku, more, Long::sum));
  }

  /** Takes as much as there is, and says whether that was enough. */
  private static boolean take(Map<String, Long> from, Map<String, Long> units) {
    boolean enough = true;
    for (Map.Entry<String, Long> wanted : units.entrySet()) {
      long there = from.getOrDefault(wanted.getKey(), 0L);
      enough &= there >= wanted.getValue();
      if (there > wanted.getValue()) {
        from.put(wanted.getKey(), there - wanted.getValue());
      } else if (there > 0) {
        from.remove(wanted.getKey());
      }
    }
    return enough;
  }

  private static long total(Map<String, Long> units) {
    return units.values().stream().mapToLong(Long::longValue).sum();
  }

  private void report(AuditedEvent entry, Finding.Kind kind, Phrase what) {
    faults.add(entry.shows(kind, Phrase.of("impossible", entry.event().type(), what)));
  }
}
