package dev.roundtrip.runtime.step.rules;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** All that one step knows of one order. */
public record Runs(Progress checkout, PartRuns parts) {
  public String orderId() {
    return checkout.orderId();
  }

  /** The checkout first. */
  public List<Run> all() {
    List<Run> all = new ArrayList<>(parts.runs().size() + 1);
    all.add(Run.of(checkout));
    all.addAll(parts.runs());
    return all;
  }

  public boolean has(int number) {
    return number == Run.CHECKOUT || parts.runs().stream().anyMatch(run -> run.number() == number);
  }

  public Run get(int number) {
    return number == Run.CHECKOUT
        ? Run.of(checkout)
        : parts.runs().stream()
            .filter(run -> run.number() == number)
            .findFirst()
            .orElseThrow(() -> new IllegalStateException(orderId() + " has no part " + number));
  }

  /** The latest label under the id of a parcel or a return, if one was asked for. */
  public Optional<Progress> label(String partId) {
    return parts.runs().stream()
        .map(Run::progress)
        .filter(run -> partId.equals(requireNonNull(run.context().part()).id()))
        .reduce((older, newer) -> newer)
        // Until it is voided by itself, the first parcel's label stands or falls with the checkout.
        .filter(run -> !Part.FIRST_PARCEL.equals(run.context().part()) || run.phase() != Phase.DONE)
        .or(
            () ->
                Optional.of(checkout)
                    .filter(any -> partId.equals(Part.FIRST_PARCEL.id()))
                    .filter(
                        any -> checkout.context().references().containsKey(Context.SHIPMENT_ID)));
  }

  /** Whether a look for facts has yet to be answered. */
  public boolean underReview() {
    return parts.runs().stream().anyMatch(run -> run.review() != null);
  }

  /** Whether it changes an effect that is known here, in a way that may not be. */
  public boolean mayHaveMissed(Listing.Change change) {
    return mentions(change.effectId()) && !mentions(change.id()) && !hasVoided(change.effectId());
  }

  private boolean hasVoided(String labelId) {
    return all().stream()
        .filter(run -> run.phase() == Phase.UNDONE)
        .anyMatch(
            run -> labelId.equals(run.progress().context().references().get(Context.SHIPMENT_ID)));
  }

  /** Whether one of the provider's ids is known here. */
  public boolean mentions(String id) {
    Account account = parts.account();
    return all().stream().anyMatch(run -> run.progress().context().references().containsValue(id))
        || (account != null
            && account.byHand().stream().anyMatch(refund -> refund.id().equals(id)));
  }
}
