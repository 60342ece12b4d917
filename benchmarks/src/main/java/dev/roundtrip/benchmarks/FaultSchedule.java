package dev.roundtrip.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

/** Everything that goes wrong in a chaos run, drawn from its seed. */
final class FaultSchedule {
  private static final List<String> OPERATIONS =
      List.of("charge", "capture", "refund", "label", "void", "lookup");

  /** No refusals: a refused undo rightly waits for a person, and would count as stuck. */
  private static final List<String> MODES = List.of("down", "hang", "loseAnswer");

  private static final double USUAL_FAULT_RATE = 0.02;
  private static final double BAD_SPELL_FAULT_RATE = 0.6;
  private static final int ONE_SPELL_IN = 3;

  /** Longer than a call may take, so that the effect comes after its caller has gone. */
  private static final int LATE_MS = 4000;

  /** The last orders are left in peace, so that every fault meets work in flight. */
  private static final double LAST_FAULT_AT = 0.95;

  /** Lost offsets have all history read again, which takes much of a run's time. */
  private static final int LOST_OFFSETS_EVERY = 3;

  /** So many faults follow the one before at once, into the same server's start or recovery. */
  private static final int ONE_REPEAT_IN = 5;

  static final String BROKER = "kafka";

  /**
   * One fault.
   *
   * @param afterOrders how many orders have been placed when it is due
   * @param target a service, or {@link #BROKER}
   * @param copy which of the service's instances
   * @param seed chooses its details
   * @param providers how the providers fail from then on
   */
  record Fault(
      int afterOrders,
      FaultKind kind,
      String target,
      int copy,
      long seed,
      Map<String, Object> providers) {}

  private final Random random;

  FaultSchedule(long seed) {
    this.random = new Random(seed);
  }

  /** At uneven gaps, so that some fall in another server's recovery. The kinds take turns. */
  List<Fault> faults(int count, int orders, Set<FaultKind> kinds, int copies) {
    int[] moments = random.ints(count, 0, (int) (orders * LAST_FAULT_AT)).sorted().toArray();
    List<Fault> faults = new ArrayList<>();
    for (FaultKind kind : turns(count, kinds)) {
      List<String> targets = new ArrayList<>(ServicesApart.SERVICES);
      if (kind.reachesBroker()) {
        targets.add(BROKER);
      }
      Fault last = faults.isEmpty() ? null : faults.get(faults.size() - 1);
      if (last != null && targets.contains(last.target()) && random.nextInt(ONE_REPEAT_IN) == 0) {
        faults.add(
            new Fault(
                last.afterOrders(),
                kind,
                last.target(),
                last.copy(),
                random.nextLong(),
                providerFaults()));
      } else {
        String target = targets.get(random.nextInt(targets.size()));
        faults.add(
            new Fault(
                moments[faults.size()],
                kind,
                target,
                random.nextInt(copies),
                random.nextLong(),
                providerFaults()));
      }
    }
    return faults;
  }

  private List<FaultKind> turns(int count, Set<FaultKind> kinds) {
    List<FaultKind> turns = new ArrayList<>();
    for (int round = 0; turns.size() < count; round++) {
      List<FaultKind> next = new ArrayList<>(EnumSet.copyOf(kinds));
      if (round % LOST_OFFSETS_EVERY != 0) {
        next.remove(FaultKind.LOST_OFFSETS);
      }
      Collections.shuffle(next, random);
      turns.addAll(next);
    }
    return turns.subList(0, count);
  }

  /** A body for {@code PUT /sandbox/faults}. */
  Map<String, Object> providerFaults() {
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
