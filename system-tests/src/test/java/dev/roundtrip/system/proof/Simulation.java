package dev.roundtrip.system.proof;

import dev.roundtrip.order.rules.Status;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.system.proof.Move.Kind;
import dev.roundtrip.system.proof.World.Outage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Many orders over one warehouse's stock: a storm of delays, duplicates, crashes and provider
 * faults with no bound on how many befall an order, and then a calm in which all must come to rest.
 */
final class Simulation {
  private static final List<Route> ROUTES =
      List.of(
          Route.STANDARD,
          new Route(List.of(Route.INVENTORY, "fraud", Route.PAYMENT, Route.SHIPPING)),
          new Route(List.of(Route.INVENTORY, Route.PAYMENT, "points", Route.SHIPPING)),
          new Route(List.of(Route.INVENTORY, "fraud", Route.PAYMENT, "points", Route.SHIPPING)));

  private static final List<String> SKUS = List.of("mug", "pot", "tray");
  private static final int ORDERS = 30;
  private static final int STORM_MOVES = 2500;
  private static final int MAX_MOVES_TO_REST = 2000;

  /** One order's world, and what has happened in it. */
  private record Run(World world, List<Move<World>> moves, DerivedOrder derived) {}

  private final Rules rules;
  private final List<WayToPay> checkouts;
  private final long seed;
  private final Random random;
  private final double mishapRate;
  private final List<Run> runs = new ArrayList<>();
  private final List<World> worlds = new ArrayList<>();
  private Stock stock = Stock.EMPTY;
  private String stalled = "";

  private Simulation(Rules rules, List<WayToPay> checkouts, long seed) {
    this.checkouts = checkouts;
    this.rules = rules;
    this.seed = seed;
    // Neighbouring seeds give nearly the same first number.
    this.random = new Random(new Random(seed).nextLong());
    this.mishapRate = random.nextDouble(0.01, 0.3);
  }

  /** Returns how each order ended, or throws {@link BrokenPromise} with the seed. */
  static List<Status> run(Rules rules, List<WayToPay> checkouts, long seed) {
    Simulation simulation = new Simulation(rules, checkouts, seed);
    simulation.storm();
    simulation.runs.forEach(run -> simulation.checkRecord(run, new DerivedInventory()));
    simulation.runs.forEach(simulation::calm);
    DerivedInventory inventory = new DerivedInventory();
    simulation.runs.forEach(run -> simulation.checkRecord(run, inventory));
    if (rules.unbroken()) {
      inventory.holdsTheUnitsOf(Order.MAIN_WAREHOUSE, simulation.stock);
    }
    return simulation.worlds.stream().map(world -> world.story.status()).toList();
  }

  private void storm() {
    SKUS.forEach(sku -> stock = stock.receive(sku, random.nextInt(10, 50)));
    for (int move = 0; move < STORM_MOVES; move++) {
      if (runs.isEmpty() || (runs.size() < ORDERS && chance(0.05))) {
        place();
      }
      if (chance(0.002)) {
        stock = stock.receive(any(SKUS), 5);
      }
      Run run = any(runs);
      if (chance(0.005)) {
        stalled = chance(0.3) ? Route.ORDER : any(run.world.story.route().steps());
      }
      run.world.stock = stock;
      // The way forward is spared somewhat, or few orders would get far.
      double rate = run.world.story.status() == Status.PENDING ? mishapRate / 5 : mishapRate;
      double choices = run.world.story.awaitsBuyer() ? 0.3 : 0.02;
      Kind kind = chance(rate) ? Kind.MISHAP : chance(choices) ? Kind.CHOICE : Kind.DUE;
      List<Move<World>> moves = movesOf(run, kind);
      if (!moves.isEmpty()) {
        Move<World> next = any(moves);
        boolean dawdles = next.kind() == Kind.DUE && next.slow() && chance(0.95);
        if (!dawdles && !next.actor().equals(stalled)) {
          make(run, next);
        }
      }
    }
  }

  private void calm(Run run) {
    run.world.stock = stock;
    for (int made = 0; made < MAX_MOVES_TO_REST; made++) {
      List<Move<World>> due = movesOf(run, Kind.DUE);
      if (due.isEmpty()) {
        checking(run, () -> Promises.atRest(run.world));
        return;
      }
      make(run, any(due));
    }
    checking(run, () -> BrokenPromise.unless(false, "the order never comes to rest"));
  }

  private void checkRecord(Run run, DerivedInventory inventory) {
    World world = run.world;
    if (rules.unbroken()) {
      checking(
          run,
          () -> {
            run.derived.agrees(world.log, world.mail);
            inventory.agrees(
                world.log,
                world.hold == null ? Map.of() : Map.of(Order.MAIN_WAREHOUSE, world.hold));
          });
    }
  }

  private void place() {
    List<Line> lines =
        IntStream.rangeClosed(0, random.nextInt(3))
            .mapToObj(
                line ->
                    new Line(
                        chance(0.02) ? "unknown" : any(SKUS), random.nextInt(1, 4), chance(0.9)))
            .toList();
    WayToPay checkout = any(checkouts);
    Order order = checkout.order("o" + runs.size(), lines, random.nextInt(1, 100_000));
    Route route = chance(0.6) ? Route.STANDARD : any(ROUTES);
    World world =
        new World(
            rules, order, checkout, route, stock, chance(0.05) ? Outage.PAYMENT_DOWN : Outage.NONE);
    worlds.add(world);
    runs.add(new Run(world, new ArrayList<>(), new DerivedOrder(seed, world.story, world.log)));
  }

  private static List<Move<World>> movesOf(Run run, Kind kind) {
    return run.world.moves().stream().filter(move -> move.kind() == kind).toList();
  }

  private void make(Run run, Move<World> move) {
    run.moves.add(move);
    checking(
        run,
        () -> {
          move.effect().accept(run.world);
          stock = run.world.stock;
          run.derived.follow(run.world.story, run.world.log);
          Promises.always(run.world);
          Promises.stock(stock, worlds);
          Promises.audited(run.world);
          Promises.actsOnce(run.world, move.actor());
          if (run.moves.size() % 4 == 0) {
            DerivedSteps.agree(run.world, move.actor());
          }
        });
  }

  private void checking(Run run, Runnable work) {
    try {
      work.run();
    } catch (BrokenPromise | RuntimeException fault) {
      throw new BrokenPromise(
          "with -Dseed=%d, in order %s, after: %s"
              .formatted(
                  seed,
                  run.world.order.orderId(),
                  String.join(" > ", run.moves.stream().map(Move::toString).toList())),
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
