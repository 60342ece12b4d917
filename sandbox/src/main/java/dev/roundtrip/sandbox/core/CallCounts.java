package dev.roundtrip.sandbox.core;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** How many calls of each kind the providers have taken since the process started. */
public final class CallCounts {
  private final Map<FaultTarget, LongAdder> counts = new EnumMap<>(FaultTarget.class);

  CallCounts() {
    for (FaultTarget operation : FaultTarget.values()) {
      counts.put(operation, new LongAdder());
    }
  }

  public void count(FaultTarget operation) {
    requireNonNull(counts.get(operation)).increment();
  }

  public long of(FaultTarget operation) {
    return requireNonNull(counts.get(operation)).sum();
  }
}
