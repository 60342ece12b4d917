package dev.roundtrip.sandbox.core;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

/** The kinds of call that the providers take. */
public enum FaultTarget {
  /** Creating a payment. It is harmless, and has no fault. */
  CREATE,
  CHARGE,
  CAPTURE,
  REFUND,
  LABEL,
  VOID,
  ANSWER,
  /** Reading or cancelling an earlier payment or shipment. */
  LOOKUP,
  /** Reading the bank's events, or its lists of what was created since a time. */
  EVENTS,
  /** Reading the carrier's lists of shipments, voids and events. */
  SCANS;

  /** Those that a fault can be put on. */
  static final List<FaultTarget> FALLIBLE =
      List.of(CHARGE, CAPTURE, REFUND, LABEL, VOID, ANSWER, LOOKUP, EVENTS, SCANS);

  @JsonValue
  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}
