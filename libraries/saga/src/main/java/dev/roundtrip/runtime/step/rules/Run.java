package dev.roundtrip.runtime.step.rules;

import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Label;
import dev.roundtrip.schemas.Part;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step's work on an order's checkout or on one of its parts. Only a part has more than its
 * progress.
 *
 * @param label what to buy, until it is bought or given up
 * @param scan the carrier's last word on the parcel
 * @param trouble that of its last event
 * @param lastCheck the sequence of the last check that it heard, so that it answers each once
 */
public record Run(
    Progress progress,
    @Nullable Label label,
    @Nullable Review review,
    @Nullable String scan,
    @Nullable String trouble,
    @Nullable Integer lastCheck) {
  /** The number of the checkout's run. Any other has that of its part. */
  public static final int CHECKOUT = -1;

  public static Run of(Progress progress) {
    return new Run(progress, null, null, null, null, null);
  }

  public int number() {
    Part part = progress.context().part();
    return part == null ? CHECKOUT : part.number();
  }

  public Phase phase() {
    return progress.phase();
  }

  long amount() {
    return progress.context().amount();
  }

  Run after(StepDecision decision) {
    Phase next = decision.progress().phase();
    List<Event> events = decision.events();
    return new Run(
        decision.progress(),
        next == Phase.PREPARING || next == Phase.STARTED ? label : null,
        next.stands() ? review : null,
        scan,
        events.isEmpty() ? trouble : events.get(events.size() - 1).trouble(),
        lastCheck);
  }

  Run buying(Label wanted) {
    return new Run(progress, wanted, review, scan, trouble, lastCheck);
  }

  Run reviewing(@Nullable Review wanted) {
    return new Run(progress, label, wanted, scan, trouble, lastCheck);
  }

  Run checking(Review.Check check, Instant now) {
    return new Run(progress, label, new Review(now, check), scan, trouble, check.request());
  }

  Run scanned(String status) {
    return new Run(progress, label, review, status, trouble, lastCheck);
  }
}
