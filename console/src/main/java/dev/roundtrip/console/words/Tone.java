package dev.roundtrip.console.words;

import dev.roundtrip.schemas.Standing;
import java.util.Locale;

/** How something stands. Each has a shape as well as a colour. */
public enum Tone {
  GOOD,
  BUSY,
  UNDO,
  WARN,
  BAD,
  QUIET;

  /** Its class in the style sheet, and its icon. */
  public String style() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static Tone ofStatus(String status) {
    return switch (status) {
      case "COMPLETED", "DISPATCHED" -> GOOD;
      case "PENDING" -> BUSY;
      case "COMPENSATING" -> UNDO;
      case "FAILED" -> BAD;
      default -> QUIET;
    };
  }

  public static Tone of(Standing standing) {
    return switch (standing) {
      case WORKING -> BUSY;
      case DONE -> GOOD;
      case IN_DOUBT, STUCK -> WARN;
      case UNDOING -> UNDO;
      case CLOSED -> QUIET;
    };
  }
}
