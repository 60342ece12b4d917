package dev.roundtrip.benchmarks;

import java.util.Locale;

/** What a chaos run can do to a server. The first three can befall the broker too. */
enum FaultKind {
  KILL,
  TERM,
  FREEZE,
  FENCE,
  OLD_DISK,
  DAMAGED_DISK,
  LOST_OFFSETS,
  CLOCK;

  boolean reachesBroker() {
    return this == KILL || this == TERM || this == FREEZE;
  }

  /** As {@code --kinds} takes it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
