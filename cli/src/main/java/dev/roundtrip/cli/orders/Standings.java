package dev.roundtrip.cli.orders;

import dev.roundtrip.api.orders.StepStanding;
import java.util.Set;

/** Where a step stands, in the same words wherever it is shown. */
public final class Standings {
  static final Set<StepStanding> UNSETTLED =
      Set.of(StepStanding.IN_DOUBT, StepStanding.UNDOING, StepStanding.STUCK);

  private Standings() {}

  public static String describe(StepStanding standing) {
    return switch (standing) {
      case WORKING -> "under way";
      case AWAITING -> "waiting for the buyer";
      case DONE -> "done";
      case IN_DOUBT -> "outcome unknown, still asking";
      case UNDOING -> "being undone";
      case STUCK -> "needs attention";
      case CLOSED -> "closed";
    };
  }
}
