package dev.roundtrip.console.uploads;

import dev.roundtrip.console.remote.Imports;
import dev.roundtrip.tables.Findings;
import java.util.Optional;
import java.util.UUID;

/** A plan that waits for its yes, and is carried out once however often that is sent. */
public final class Preview {
  private final String id = UUID.randomUUID().toString();
  private final Plan plan;
  private final Findings notes;
  private volatile Optional<Plan.Outcome> outcome = Optional.empty();

  Preview(Plan plan, Findings notes) {
    this.plan = plan;
    this.notes = notes;
  }

  public String id() {
    return id;
  }

  public Plan plan() {
    return plan;
  }

  public Findings notes() {
    return notes;
  }

  public Optional<Plan.Outcome> outcome() {
    return outcome;
  }

  synchronized void carryOut(Imports imports) {
    if (outcome.isEmpty()) {
      outcome = Optional.of(plan.carryOut(imports));
    }
  }
}
