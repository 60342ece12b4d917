package dev.roundtrip.order.rules;

import dev.roundtrip.order.rules.OrderStory.Early;
import dev.roundtrip.order.rules.OrderStory.StepState;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * Where one series of events stands, beyond the checkout.
 *
 * @param sequence of its last event; 0 if the step has been asked and has not spoken
 * @param type of its last event
 * @param amount the money that its last event names
 */
public record Series(
    String step,
    @Nullable Part part,
    int sequence,
    String type,
    Standing standing,
    @Nullable String trouble,
    Instant since,
    long amount,
    @Nullable String refundId) {

  static Series unheard(String step, @Nullable Part part, Instant now) {
    return new Series(step, part, 0, "", Standing.DONE, null, now, 0, null);
  }

  /**
   * The order service's series and a warehouse's serve every part, so only a shortage changes their
   * standing.
   */
  Series after(Early news) {
    TimelineEntry entry = news.entry();
    boolean stands = part != null || entry.aboutShortage();
    Standing next = stands ? entry.standing() : standing;
    return new Series(
        step,
        part,
        entry.sequence(),
        entry.type(),
        next,
        stands ? entry.trouble() : trouble,
        StepState.since(standing, since, next, entry.time()),
        news.factOrNone().number(),
        news.context().references().getOrDefault(Context.REFUND_ID, refundId));
  }

  /** The step has been asked for something, and has yet to answer. */
  Series asked(Standing meanwhile, Instant now) {
    Instant began = StepState.since(standing, since, meanwhile, now);
    return new Series(step, part, sequence, type, meanwhile, null, began, amount, refundId);
  }

  /** What the step was asked for has been done in another series. */
  Series closed(Instant now) {
    return asked(Standing.CLOSED, now);
  }

  boolean endsIn(Class<? extends SpecificRecord> kind) {
    return type.equals(kind.getSimpleName());
  }

  boolean atRest() {
    return standing == Standing.DONE || standing == Standing.CLOSED;
  }

  StepState state() {
    return new StepState(step, standing, trouble, since, part);
  }
}
