package dev.roundtrip.system.proof;

import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.system.proof.Mail.Letter;
import dev.roundtrip.system.proof.Move.Kind;
import dev.roundtrip.system.proof.World.Outage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Visits every state that one order can reach with up to so many mishaps, fewest first. It checks
 * the promises in each, and that from each the order comes to rest with no one's help.
 */
final class Search {
  /**
   * What to search.
   *
   * @param viewLags whether the order service falls behind too. Otherwise it reads at once, and
   *     only its commands are late.
   */
  record Scope(
      Checkout checkout, boolean goods, Route route, Outage outage, boolean viewLags, int mishaps) {
    /** An order with goods. */
    Scope(Checkout checkout, Route route, Outage outage, boolean viewLags, int mishaps) {
      this(checkout, true, route, outage, viewLags, mishaps);
    }
  }

  /** How many states there were, and each event type and step phase that occurred in one. */
  record Result(int states, Set<String> seen) {}

  private static final class State {
    final List<State> dueFrom = new ArrayList<>(2);
    @Nullable World unvisited;
    @Nullable State parent;
    List<Move> moves = List.of();
    int mishaps = Integer.MAX_VALUE;
    boolean comesToRest;
  }

  private final Scope scope;
  private final Signature signature;
  private final Map<String, State> states = new HashMap<>();
  private final List<Deque<Runnable>> frontiers = new ArrayList<>();
  private final Deque<State> resting = new ArrayDeque<>();
  private final Set<String> seen = new TreeSet<>();

  private Search(Scope scope) {
    this.scope = scope;
    this.signature = new Signature(scope.viewLags);
  }

  /** Throws {@link BrokenPromise} with the moves that lead to it. */
  static Result run(Rules rules, Scope scope) {
    return new Search(scope).run(rules);
  }

  private Result run(Rules rules) {
    for (int mishaps = 0; mishaps <= scope.mishaps; mishaps++) {
      frontiers.add(new ArrayDeque<>());
    }
    Order order = scope.checkout.order("o", List.of(new Line("mug", 2, scope.goods)), 5000);
    for (long onHand : List.of(1, 3)) {
      reach(
          null,
          List.of(),
          new World(
              rules,
              order,
              scope.checkout,
              scope.route,
              Stock.EMPTY.receive("mug", onHand),
              scope.outage));
    }
    for (Deque<Runnable> frontier : frontiers) {
      while (!frontier.isEmpty()) {
        frontier.remove().run();
      }
    }
    requireRest();
    return new Result(states.size(), seen);
  }

  private void visit(State state) {
    World world = state.unvisited;
    if (world == null) {
      return;
    }
    state.unvisited = null;
    List<Move> moves = world.moves();
    checking(state, List.of(), () -> check(state, world, moves));
    for (Move move : moves) {
      if (move.kind() != Kind.MISHAP) {
        follow(state, world, List.of(move));
      } else if (state.mishaps < scope.mishaps) {
        // Put off, so that a fault with few mishaps is found before any work on more.
        frontiers.get(state.mishaps + 1).add(() -> follow(state, world, List.of(move)));
      }
    }
  }

  private void check(State state, World world, List<Move> moves) {
    Promises.always(world);
    Promises.stock(world.stock, List.of(world));
    // Only a service that has just moved can read its history otherwise than it did before.
    if (!state.moves.isEmpty()) {
      Promises.actsOnce(world, state.moves.get(0).actor());
    }
    if (moves.stream().noneMatch(move -> move.kind() == Kind.DUE)) {
      Promises.atRest(world);
      state.comesToRest = true;
      resting.add(state);
    }
    world.log.events().forEach(event -> seen.add(event.type()));
    world.stations.stream()
        .filter(station -> station.progress != null)
        .forEach(station -> seen.add(station.progress.phase().name()));
  }

  private void follow(State from, World before, List<Move> moves) {
    if (mishapsAfter(from, moves) > scope.mishaps) {
      return;
    }
    Move move = moves.get(moves.size() - 1);
    World after = new World(before);
    checking(from, moves, () -> move.effect().accept(after));
    if (!calls(move, before, after)) {
      checking(
          from,
          moves,
          () -> {
            readAtOnce(after);
            Promises.audited(after);
          });
      reach(from, moves, after);
      return;
    }
    // No other service can see a call, so nothing is missed if the same step moves next.
    checking(from, moves, () -> Promises.always(after));
    List<Move> next = new ArrayList<>();
    after.addMoves(move.actor(), next);
    next.forEach(then -> follow(from, after, List.of(move, then)));
  }

  private static boolean calls(Move move, World before, World after) {
    return !move.actor().equals(Route.ORDER)
        && !move.actor().equals(Route.INVENTORY)
        && before.station(move.actor()).answer == null
        && after.station(move.actor()).answer != null;
  }

  /** A closed step stays closed, unless a person records money. So it is all one when it reads. */
  private void readAtOnce(World world) {
    while (true) {
      Optional<Letter> letter =
          world.mail.letters().stream()
              .filter(
                  each ->
                      switch (each.reader()) {
                        case Route.ORDER -> !scope.viewLags;
                        case Route.INVENTORY -> world.holdIs(Hold.Phase.CLOSED);
                        default ->
                            world.station(each.reader()).in(Phase.CLOSED)
                                && !world.station(each.reader()).checkout.manual();
                      })
              .findFirst();
      if (letter.isEmpty()) {
        return;
      }
      world.read(letter.get());
    }
  }

  private void reach(@Nullable State from, List<Move> moves, World world) {
    State state = states.computeIfAbsent(signature.of(world), first -> new State());
    if (from != null && moves.stream().allMatch(move -> move.kind() == Kind.DUE)) {
      state.dueFrom.add(from);
    }
    int mishaps = mishapsAfter(from, moves);
    if (mishaps < state.mishaps) {
      state.mishaps = mishaps;
      state.parent = from;
      state.moves = moves;
      state.unvisited = world;
      frontiers.get(mishaps).add(() -> visit(state));
    }
  }

  private static int mishapsAfter(@Nullable State from, List<Move> moves) {
    int mishaps = from == null ? 0 : from.mishaps;
    for (Move move : moves) {
      mishaps += move.kind() == Kind.MISHAP ? 1 : 0;
    }
    return mishaps;
  }

  /** Works back from the states at rest, so that a step that goes round in circles is found. */
  private void requireRest() {
    while (!resting.isEmpty()) {
      for (State earlier : resting.remove().dueFrom) {
        if (!earlier.comesToRest) {
          earlier.comesToRest = true;
          resting.add(earlier);
        }
      }
    }
    for (State state : states.values()) {
      checking(
          state,
          List.of(),
          () -> BrokenPromise.unless(state.comesToRest, "the order never comes to rest"));
    }
  }

  private static void checking(State from, List<Move> moves, Runnable work) {
    try {
      work.run();
    } catch (BrokenPromise | RuntimeException fault) {
      List<Move> trace = new ArrayList<>(moves);
      for (State state = from; state != null; state = state.parent) {
        trace.addAll(0, state.moves);
      }
      throw new BrokenPromise(
          "after: " + String.join(" > ", trace.stream().map(Move::toString).toList()), fault);
    }
  }
}
