package dev.roundtrip.system.proof;

import dev.roundtrip.order.rules.Status;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Order.Labelling;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.system.proof.Depot.Place;
import dev.roundtrip.system.proof.Move.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Whole lives of several orders over two warehouses' stock: storms of deeds, short counts and
 * mishaps with no bound, each followed by a calm in which all must come to rest.
 */
final class LifeSimulation {
  private static final List<String> WAREHOUSES = List.of(Order.MAIN_WAREHOUSE, "osaka");
  private static final List<String> SKUS = List.of("mug", "pot", "tray");
  private static final int ORDERS = 6;
  private static final int STORMS = 3;
  private static final int STORM_MOVES = 400;
  private static final int MAX_MOVES_TO_REST = 2000;

  /**
   * How often each deed is tried, where that is not twice. Those that end a life early are rare.
   */
  private static final Map<Deed, Integer> WEIGHTS =
      Map.of(
          Deed.PACK, 8,
          Deed.DISPATCH_A_PARCEL, 5,
          Deed.ANNOUNCE_RETURN, 4,
          Deed.SCAN, 4,
          Deed.PAY, 30,
          Deed.DISPATCH_ALL, 1,
          Deed.DISPUTE, 1,
          Deed.REFUND_BY_HAND, 1,
          Deed.LET_SLIP, 1);

  private final Rules rules;
  private final long seed;
  private final Random random;
  private final double mishapRate;
  private final List<Deed> deeds = new ArrayList<>();
  private final List<Life> lives = new ArrayList<>();
  private final Map<Life, List<String>> traces = new HashMap<>();
  private final Map<Life, DerivedOrder> derived = new HashMap<>();
  private Depot depot = Depot.EMPTY;
  private String stalled = "";

  private LifeSimulation(Rules rules, long seed) {
    this.rules = rules;
    this.seed = seed;
    // Neighbouring seeds give nearly the same first number.
    this.random = new Random(new Random(seed).nextLong());
    this.mishapRate = random.nextDouble(0.01, 0.25);
    for (Deed deed : Deed.values()) {
      // Each seed leaves some deeds out, so that the others get further.
      if (deed == Deed.PAY || chance(0.7)) {
        deeds.addAll(Collections.nCopies(WEIGHTS.getOrDefault(deed, 2), deed));
      }
    }
  }

  /** Adds what has occurred, or throws {@link BrokenPromise} with the seed. */
  static void run(Rules rules, long seed, Set<String> seen) {
    LifeSimulation simulation = new LifeSimulation(rules, seed);
    simulation.run();
    simulation.lives.forEach(life -> life.log.note(seen));
  }

  private void run() {
    for (String warehouse : WAREHOUSES) {
      SKUS.forEach(sku -> depot = depot.counted(new Place(warehouse, sku), random.nextInt(4, 20)));
    }
    for (int storm = 0; storm < STORMS; storm++) {
      for (int move = 0; move < STORM_MOVES; move++) {
        storm();
      }
      lives.forEach(this::checkStory);
      lives.forEach(this::calm);
      reviewShortages();
      lives.forEach(this::calm);
      lives.forEach(life -> checking(life, LifePromises::atRest));
      checking(lives.get(0), any -> UnitPromises.shortages(depot, lives));
      lives.forEach(this::checkStory);
      checkHolds();
    }
  }

  private void storm() {
    if (lives.isEmpty() || (lives.size() < ORDERS && chance(0.02))) {
      place();
    }
    if (chance(0.004)) {
      depot = depot.counted(new Place(any(WAREHOUSES), any(SKUS)), random.nextInt(12));
    }
    if (chance(0.02)) {
      reviewShortages();
    }
    if (chance(0.01)) {
      stalled = chance(0.4) ? "" : any(Life.ACTORS);
    }
    Life life = any(lives);
    life.depot = depot;
    if (chance(0.3)) {
      Wish wish = new Wish(any(deeds), random.nextInt(1_000_000));
      boolean early = life.story.status() == Status.PENDING && wish.deed() != Deed.PAY;
      if (!early || chance(0.1)) {
        wish.effect(life)
            .ifPresent(it -> make(life, new Move<>(Kind.CHOICE, wish.deed().actor, it, wish)));
      }
      return;
    }
    // The way forward is spared somewhat, or few orders would have a life.
    double rate = life.story.status() == Status.PENDING ? mishapRate / 10 : mishapRate;
    List<Move<Life>> moves = movesOf(life, chance(rate) ? Kind.MISHAP : Kind.DUE);
    if (!moves.isEmpty()) {
      Move<Life> next = any(moves);
      boolean dawdles = next.slow() && chance(next.kind() == Kind.DUE ? 0.9 : 0.5);
      if (!dawdles && !next.actor().equals(stalled)) {
        make(life, next);
      }
    }
  }

  private void calm(Life life) {
    life.depot = depot;
    for (int made = 0; made < MAX_MOVES_TO_REST; made++) {
      List<Move<Life>> due = movesOf(life, Kind.DUE);
      if (due.isEmpty()) {
        return;
      }
      make(life, any(due));
    }
    checking(life, any -> BrokenPromise.unless(false, "the order never comes to rest"));
  }

  private void checkStory(Life life) {
    if (rules.unbroken()) {
      checking(life, it -> derived.get(it).agrees(it.log, it.mail));
    }
  }

  private void checkHolds() {
    if (rules.unbroken()) {
      DerivedInventory inventory = new DerivedInventory();
      lives.forEach(life -> checking(life, it -> inventory.agrees(it.log, it.holds)));
      checking(lives.get(0), any -> depot.books().forEach(inventory::holdsTheUnitsOf));
    }
  }

  /** On a copy: inventory is rebuilt while its warehouses are talking, and must end as well. */
  private void rebuildInventory(Life life) {
    Life copy = DerivedInventory.rebuilt(life);
    Random order = new Random(seed + life.log.history());
    for (int made = 0; made < MAX_MOVES_TO_REST; made++) {
      List<Move<Life>> due = copy.moves().stream().filter(it -> it.kind() == Kind.DUE).toList();
      if (due.isEmpty()) {
        LifePromises.audited(copy);
        LifePromises.atRest(copy);
        UnitPromises.shelves(copy.depot, lives.stream().map(it -> it == life ? copy : it).toList());
        return;
      }
      due.get(order.nextInt(due.size())).effect().accept(copy);
    }
    BrokenPromise.unless(false, "after a rebuild the order never comes to rest");
  }

  private void place() {
    List<Line> lines = new ArrayList<>();
    for (String sku : SKUS.subList(random.nextInt(SKUS.size()), SKUS.size())) {
      lines.add(new Line(sku, random.nextInt(1, 5), true, chance(0.2) ? "osaka" : null));
    }
    if (chance(0.2)) {
      lines.add(new Line("postage", 1, false));
    }
    WayToPay checkout = chance(0.4) ? WayToPay.CHARGE : any(List.of(WayToPay.values()));
    Order order =
        checkout.order(
            "o" + lives.size(),
            lines,
            5L * random.nextInt(1, 2000),
            any(List.of(Labelling.values())));
    Life life = new Life(rules, order, checkout, depot);
    lives.add(life);
    derived.put(life, new DerivedOrder(seed, life.story, life.log));
    traces.put(life, new ArrayList<>(List.of(checkout + " " + order.shipping() + " " + lines)));
  }

  /** As inventory does, from the newest order. */
  private void reviewShortages() {
    for (String warehouse : WAREHOUSES) {
      Map<String, Long> borne = new HashMap<>();
      for (int at = lives.size() - 1; at >= 0; at--) {
        lives.get(at).depot = depot;
        lives.get(at).reviewShortage(warehouse, borne);
      }
    }
  }

  private List<Move<Life>> movesOf(Life life, Kind kind) {
    List<Move<Life>> moves = new ArrayList<>();
    checking(life, it -> moves.addAll(it.moves()));
    moves.removeIf(move -> move.kind() != kind);
    return moves;
  }

  private void make(Life life, Move<Life> move) {
    traces.get(life).add(move.toString());
    Log before = life.log;
    checking(
        life,
        it -> {
          move.effect().accept(it);
          depot = it.depot;
          derived.get(it).follow(it.story, it.log);
          LifePromises.always(it);
          LifePromises.audited(it);
          if (rules.unbroken()
              && move.actor().equals(Route.INVENTORY)
              && it.mail.awaits(Route.INVENTORY)) {
            rebuildInventory(it);
          }
          if (it.log != before && (move.actor().equals(Route.INVENTORY) || chance(0.25))) {
            UnitPromises.shelves(depot, lives);
            LifePromises.actsOnce(it, move.actor());
            DerivedSteps.agree(it);
          }
        });
  }

  private void checking(Life life, Consumer<Life> work) {
    try {
      work.accept(life);
    } catch (BrokenPromise | RuntimeException fault) {
      throw new BrokenPromise(
          "with -Dseed=%d, in order %s, after: %s"
              .formatted(seed, life.order.orderId(), String.join(" > ", traces.get(life))),
          fault);
    }
  }

  private boolean chance(double share) {
    return random.nextDouble() < share;
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
