package dev.roundtrip.cli.orders;

import dev.roundtrip.schemas.Standing;
import java.util.Set;

/** Where a step stands, in the same words wherever it is shown. */
public final class Standings {
  static final Set<Standing> UNSETTLED =
      Set.of(Standing.IN_DOUBT, Standing.UNDOING, Standing.STUCK);

  private Standings() {}

  public static String describe(Standing standing) {
    return switch (standing) {
      case WORKING -> "under way";
      case DONE -> "done";
      case IN_DOUBT -> "outcome unknown, still asking";
      case UNDOING -> "being undone";
      case STUCK -> "needs attention";
      case CLOSED -> "closed";
    };
  }
}
