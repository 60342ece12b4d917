package dev.roundtrip.system.proof;

import dev.roundtrip.system.proof.Move.Kind;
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
final class Search<W> {
  /** The worlds to search, and what must hold in them. */
  interface Space<W> {
    /** How many one history may have. */
    int mishaps();

    List<W> starts(Rules rules);

    W copy(W world);

    List<Move<W>> moves(W world);

    /** Whether the move has sent a call to a provider. */
    boolean calls(Move<W> move, W before, W after);

    /** Checks a world in which the actor has just called, and says what that actor can do next. */
    List<Move<W>> afterCall(W world, String actor);

    /** Lets those read who never lag, and audits the history. */
    void finishMove(W world);

    /** The actor is the one that moved last. */
    void check(W world, Optional<String> actor);

    void checkAtRest(W world);

    /** Adds what has occurred in the world, by name. */
    void note(W world, Set<String> seen);

    /** The same text for two worlds that are the same state. */
    String signature(W world);
  }

  /** How many states there were, and each event type and step phase that occurred in one. */
  record Result(int states, Set<String> seen) {}

  private final class State {
    final List<State> dueFrom = new ArrayList<>(2);
    @Nullable W unvisited;
    @Nullable State parent;
    List<Move<W>> moves = List.of();
    int mishaps = Integer.MAX_VALUE;
    boolean comesToRest;
  }

  private final Space<W> space;
  private final Map<String, State> states = new HashMap<>();
  private final List<Deque<Runnable>> frontiers = new ArrayList<>();
  private final Deque<State> resting = new ArrayDeque<>();
  private final Set<String> seen = new TreeSet<>();

  private Search(Space<W> space) {
    this.space = space;
  }

  /** Throws {@link BrokenPromise} with the moves that lead to it. */
  static <W> Result run(Rules rules, Space<W> space) {
    return new Search<>(space).run(rules);
  }

  private Result run(Rules rules) {
    for (int mishaps = 0; mishaps <= space.mishaps(); mishaps++) {
      frontiers.add(new ArrayDeque<>());
    }
    space.starts(rules).forEach(world -> reach(null, List.of(), world));
    for (Deque<Runnable> frontier : frontiers) {
      while (!frontier.isEmpty()) {
        frontier.remove().run();
      }
    }
    requireRest();
    return new Result(states.size(), seen);
  }

  private void visit(State state) {
    W world = state.unvisited;
    if (world == null) {
      return;
    }
    state.unvisited = null;
    List<Move<W>> moves = new ArrayList<>();
    checking(state, List.of(), () -> moves.addAll(space.moves(world)));
    checking(state, List.of(), () -> check(state, world, moves));
    for (Move<W> move : moves) {
      if (move.kind() != Kind.MISHAP) {
        follow(state, world, List.of(move));
      } else if (state.mishaps < space.mishaps()) {
        // Put off, so that a fault with few mishaps is found before any work on more.
        frontiers.get(state.mishaps + 1).add(() -> follow(state, world, List.of(move)));
      }
    }
  }

  private void check(State state, W world, List<Move<W>> moves) {
    space.check(world, state.moves.stream().findFirst().map(Move::actor));
    if (moves.stream().noneMatch(move -> move.kind() == Kind.DUE)) {
      space.checkAtRest(world);
      state.comesToRest = true;
      resting.add(state);
    }
    space.note(world, seen);
  }

  private void follow(State from, W before, List<Move<W>> moves) {
    if (mishapsAfter(from, moves) > space.mishaps()) {
      return;
    }
    Move<W> move = moves.get(moves.size() - 1);
    W after = space.copy(before);
    checking(from, moves, () -> move.effect().accept(after));
    if (!space.calls(move, before, after)) {
      checking(from, moves, () -> space.finishMove(after));
      reach(from, moves, after);
      return;
    }
    // No other service can see a call, so nothing is missed if the same step moves next.
    List<Move<W>> next = new ArrayList<>();
    checking(from, moves, () -> next.addAll(space.afterCall(after, move.actor())));
    next.forEach(then -> follow(from, after, List.of(move, then)));
  }

  private void reach(@Nullable State from, List<Move<W>> moves, W world) {
    State state = states.computeIfAbsent(space.signature(world), first -> new State());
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

  private int mishapsAfter(@Nullable State from, List<Move<W>> moves) {
    int mishaps = from == null ? 0 : from.mishaps;
    for (Move<W> move : moves) {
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

  private void checking(State from, List<Move<W>> moves, Runnable work) {
    try {
      work.run();
    } catch (BrokenPromise | RuntimeException fault) {
      List<Move<W>> trace = new ArrayList<>(moves);
      for (State state = from; state != null; state = state.parent) {
        trace.addAll(0, state.moves);
      }
      throw new BrokenPromise(
          "after: " + String.join(" > ", trace.stream().map(Move::toString).toList()), fault);
    }
  }
}
