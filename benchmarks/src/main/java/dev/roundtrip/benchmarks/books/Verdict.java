package dev.roundtrip.benchmarks.books;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the books say of a run.
 *
 * @param outcomes how many orders came to each status and reason
 * @param faults how many orders or SKUs have each fault
 * @param examples the first few of each fault
 */
public record Verdict(
    Map<String, Integer> outcomes, Map<Fault, Integer> faults, List<String> examples) {
  static final String COMPLETED = "COMPLETED";
  static final String DISPATCHED = "DISPATCHED";
  public static final Set<String> ENDED = Set.of(COMPLETED, DISPATCHED, "FAILED", "CANCELLED");

  /** What can be wrong with an order or a SKU. */
  public enum Fault {
    /** Accepted, and now unknown. */
    LOST,
    /** Not ended, or still owed something. */
    STUCK,
    CHARGED_TWICE,
    /**
     * The shop kept or holds anything but what a completed order comes to, or the view says
     * otherwise.
     */
    WRONG_MONEY,
    /**
     * Anything but one live label for each parcel and return of a completed order, and none for the
     * rest.
     */
    WRONG_LABELS,
    /**
     * It completed when it had to fail, failed with no cause to, or went against an accepted
     * command.
     */
    WRONG_OUTCOME,
    /** More units have live labels than were on hand. */
    OVERSOLD,
    /** The stock's counts are not those of the live labels and the lives. */
    WRONG_STOCK
  }

  public int completed() {
    return outcomes.getOrDefault(COMPLETED, 0) + outcomes.getOrDefault(DISPATCHED, 0);
  }
}
