package dev.roundtrip.console.words;

import dev.roundtrip.api.orders.ChangeStatus;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.api.orders.StepStanding;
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

  public static Tone ofStatus(OrderStatus status) {
    return switch (status) {
      case COMPLETED, DISPATCHED -> GOOD;
      case PENDING -> BUSY;
      case COMPENSATING -> UNDO;
      case FAILED -> BAD;
      case CANCELLED -> QUIET;
    };
  }

  public static Tone of(ParcelStatus status) {
    return switch (status) {
      case LABELLING, READY -> BUSY;
      case DISPATCHED, DELIVERED -> GOOD;
      case VOIDED -> QUIET;
      case FAILED -> BAD;
    };
  }

  public static Tone of(ChangeStatus status) {
    return switch (status) {
      case ANNOUNCED, WORKING -> BUSY;
      case STUCK -> WARN;
      case DONE -> GOOD;
      case FAILED -> BAD;
      case CANCELLED -> QUIET;
    };
  }

  public static Tone of(StepStanding standing) {
    return switch (standing) {
      case WORKING, AWAITING -> BUSY;
      case DONE -> GOOD;
      case IN_DOUBT, STUCK -> WARN;
      case UNDOING -> UNDO;
      case CLOSED -> QUIET;
    };
  }
}
