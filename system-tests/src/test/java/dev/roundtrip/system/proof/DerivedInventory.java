package dev.roundtrip.system.proof;

import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.inventory.rules.HoldReplay;
import dev.roundtrip.inventory.rules.HoldRules;
import dev.roundtrip.inventory.rules.Level;
import dev.roundtrip.inventory.rules.ShareRules;
import dev.roundtrip.inventory.rules.Sharing;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.system.proof.Depot.Place;
import dev.roundtrip.system.proof.UnreadEvents.UnreadEvent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What the record gives of some orders' holds, and of the units that they keep off sale. */
final class DerivedInventory {
  private final Map<Place, Level> levels = new HashMap<>();

  /** One order's holds, by warehouse. */
  Map<String, Hold> holdsIn(Log log) {
    Map<String, Hold> holds = new HashMap<>();
    Sharing sharing = Sharing.UNKNOWN;
    for (Event event : log.events()) {
      sharing = Sharing.concerns(event) ? sharing.after(event) : sharing;
      if (event.step().equals(Route.INVENTORY)) {
        String warehouse = event.context().warehouse();
        Hold before = holds.get(warehouse);
        HoldReplay.moved(before, event).ifPresent(moved -> move(warehouse, moved));
        boolean leads = before == null && event.context().share() == null;
        holds.put(warehouse, HoldReplay.after(before, event, leads ? sharing.shares() : null));
      }
    }
    String own = log.events().get(0).context().warehouse();
    sharing.resumed(holds.get(own)).ifPresent(hold -> holds.put(own, hold));
    return holds;
  }

  private void move(String warehouse, HoldReplay.Moved moved) {
    moved
        .movement()
        .of(moved.lines(), sku -> levels.getOrDefault(new Place(warehouse, sku), Level.NONE))
        .forEach((sku, level) -> levels.put(new Place(warehouse, sku), level));
  }

  /** For an order whose warehouses have nothing more to say to each other. */
  void agrees(Log log, Map<String, Hold> live) {
    DerivedOrder.requireSame("hold", new TreeMap<>(holdsIn(log)), new TreeMap<>(live));
  }

  /** Once every order has been through {@link #agrees}. */
  void holdsTheUnitsOf(String warehouse, Stock stock) {
    stock
        .levels()
        .forEach(
            (sku, live) ->
                BrokenPromise.unless(
                    levels
                        .getOrDefault(new Place(warehouse, sku), Level.NONE)
                        .withOnHand(live.onHand())
                        .equals(live),
                    "the record gives other held units of " + sku));
  }

  /**
   * The life after inventory has lost its state and its messages, and has been rebuilt. It reads
   * each topic again from the first event that it has not answered.
   */
  static Life rebuilt(Life life) {
    Life after = new Life(life);
    ShareRules rules = life.rules.shares();
    after.holds = new DerivedInventory().holdsIn(life.log);
    after.mail =
        new UnreadEvents(
            life.mail.letters().stream()
                .filter(letter -> !letter.reader().equals(Route.INVENTORY))
                .toList());
    Set<String> resumed = new HashSet<>();
    for (Event event : life.log.events()) {
      if (HoldRules.concerns(event)
          && (resumed.contains(event.step())
              || rules.wouldChange(
                  event,
                  about -> after.holds.get(about.context().warehouse()),
                  life.depot::in,
                  World.START))) {
        resumed.add(event.step());
        after.mail = after.mail.plus(Route.INVENTORY, event);
      }
    }
    Hold own = after.holds.get(life.order.warehouse());
    for (Event request :
        own == null ? List.<Event>of() : rules.askAgain(own, World.START).messages()) {
      String queue = life.order.warehouse() + " to " + request.context().warehouse();
      after.mail = after.mail.plus(new UnreadEvent(Route.INVENTORY, queue, request));
    }
    return after;
  }
}
