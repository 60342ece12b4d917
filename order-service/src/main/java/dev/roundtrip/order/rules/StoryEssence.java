package dev.roundtrip.order.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.avro.Refunded;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Takes from a story all that depends on the order in which different steps were heard. */
public final class StoryEssence {
  private static final Comparator<TimelineEntry> BY_SERIES =
      Comparator.comparing(TimelineEntry::step).thenComparingInt(TimelineEntry::sequence);

  private StoryEssence() {}

  /** Only for comparing. */
  public static OrderStory of(OrderStory story) {
    return new OrderStory(
        story.orderId(),
        story.lines(),
        story.route(),
        story.context(),
        story.fingerprint(),
        story.status(),
        // Until inventory gives up, it is that of the first step that was heard to.
        story.status() == Status.COMPENSATING ? null : story.cause(),
        story.timeline().stream().map(StoryEssence::withoutRefundId).sorted(BY_SERIES).toList(),
        story.early(),
        partsOf(story));
  }

  /** Format 1 did not note it. The story's context has the last one anyway. */
  private static TimelineEntry withoutRefundId(TimelineEntry entry) {
    return entry.is(Refunded.class) ? entry.withNote(null) : entry;
  }

  private static @Nullable Parts partsOf(OrderStory story) {
    Parts parts = story.parts();
    if (parts == null) {
      return null;
    }
    // The usual amount is noted only if the story had parts by then.
    long usual = Balance.asked(story);
    PaymentFacts facts = parts.payment();
    return parts
        .with(
            new PaymentFacts(
                requireNonNullElse(facts.charged(), usual),
                requireNonNullElse(facts.wholeRefund(), usual),
                facts.byHand(),
                facts.disputes(),
                facts.disputeOpen()))
        .withHistory(
            parts.history().stream()
                .map(each -> new StoryEvent(each.entry(), each.part(), 0, each.amount()))
                .sorted(Comparator.comparing(StoryEvent::entry, BY_SERIES))
                .toList());
  }
}
