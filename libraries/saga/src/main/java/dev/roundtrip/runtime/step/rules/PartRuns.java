package dev.roundtrip.runtime.step.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a step knows of an order beyond its checkout.
 *
 * @param runs by their numbers, lowest first
 * @param account only for a step that divides amounts, once there is something to count
 */
public record PartRuns(List<Run> runs, @Nullable Account account) {
  public static final PartRuns NONE = new PartRuns(List.of(), null);

  public boolean isEmpty() {
    return runs.isEmpty() && account == null;
  }
}
