package dev.roundtrip.shipping.provider;

import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Order;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/**
 * For a shop that makes its own labels: no order needs anything of a carrier. Only a label that was
 * begun with an earlier carrier gets past {@link #prepare}, and it waits for that carrier's
 * settings.
 */
public final class ManualShipping implements Step {
  private static final Outcome NO_CARRIER = EasyPostErrors.waiting("shipping.former_not_set");

  @Override
  public CompletionStage<Outcome> prepare(Work work, Order order) {
    return new Outcome.Skipped().now();
  }

  @Override
  public boolean skips(Work work, Order order) {
    return true;
  }

  @Override
  public CompletionStage<Outcome> execute(Work work, Order order) {
    return NO_CARRIER.now();
  }

  @Override
  public CompletionStage<Outcome> lookUp(Work work) {
    return NO_CARRIER.now();
  }

  @Override
  public CompletionStage<Outcome> compensate(Work work) {
    return NO_CARRIER.now();
  }

  @Override
  public Optional<Listing> listing() {
    return Optional.of(Listing.EMPTY);
  }
}
