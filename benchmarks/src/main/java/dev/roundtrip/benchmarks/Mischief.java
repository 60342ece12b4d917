package dev.roundtrip.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Everything that goes wrong in a chaos run, drawn from its seed. */
final class Mischief {
  private static final List<String> OPERATIONS =
      List.of("charge", "refund", "label", "void", "lookup");

  /** No refusals: a refused undo rightly waits for a person, and would count as stuck. */
  private static final List<String> MODES = List.of("down", "hang", "loseAnswer");

  private static final double USUAL_FAULT_RATE = 0.02;
  private static final double BAD_SPELL_FAULT_RATE = 0.6;
  private static final int ONE_SPELL_IN = 3;

  /** Longer than a call may take, so that the effect comes after its caller has gone. */
  private static final int LATE_MS = 4000;

  /** The last orders are left in peace, so that every kill meets work in flight. */
  private static final double LAST_KILL_AT = 0.95;

  /** A kill, due once so many orders have ended, and the provider faults from then on. */
  record Kill(int afterOrders, Server victim, Map<String, Object> faults) {}

  private final Random random;

  Mischief(long seed) {
    this.random = new Random(seed);
  }

  /** At uneven gaps, so that some kills fall in another server's recovery. Each dies as often. */
  List<Kill> kills(int count, int orders, List<Server> servers) {
    int[] moments = random.ints(count, 1, (int) (orders * LAST_KILL_AT)).sorted().toArray();
    List<Server> victims = new ArrayList<>();
    IntStream.range(0, count).forEach(kill -> victims.add(servers.get(kill % servers.size())));
    Collections.shuffle(victims, random);
    return IntStream.range(0, count)
        .mapToObj(kill -> new Kill(moments[kill], victims.get(kill), faults()))
        .toList();
  }

  /** A body for {@code PUT /sandbox/faults}. */
  Map<String, Object> faults() {
    Map<String, Object> faults = new TreeMap<>();
    for (String operation : OPERATIONS) {
      int kind = random.nextInt(MODES.size() + 1);
      Map<String, Object> fault =
          new TreeMap<>(
              kind < MODES.size() ? Map.of("mode", MODES.get(kind)) : Map.of("latencyMs", LATE_MS));
      // Only failures that come at once are made common: silent ones would use up the run's time.
      boolean badSpell = kind == 0 && random.nextInt(ONE_SPELL_IN) == 0;
      fault.put("rate", badSpell ? BAD_SPELL_FAULT_RATE : USUAL_FAULT_RATE);
      faults.put(operation, fault);
    }
    return faults;
  }
}
