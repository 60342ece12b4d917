package dev.roundtrip.order.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.avro.AmountReduced;
import dev.roundtrip.avro.AuthorisationReleased;
import dev.roundtrip.avro.Authorised;
import dev.roundtrip.avro.NoLongerDue;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.avro.PaymentDue;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.avro.Refunded;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import org.jspecify.annotations.Nullable;

/** Where one order's money stands, by its events, in minor units. */
public record Balance(long authorised, long charged, long refunded, long disputed, long due) {

  public static Balance of(OrderStory story) {
    boolean authorised = false;
    boolean due = false;
    boolean charged = false;
    boolean refunded = false;
    for (TimelineEntry entry : story.timeline()) {
      charged |= entry.is(PaymentRecorded.class);
      if (entry.step().equals(Route.PAYMENT)) {
        boolean closed = entry.standing() == Standing.CLOSED;
        authorised = !closed && (authorised || entry.is(Authorised.class));
        due = entry.is(PaymentDue.class);
        charged |= entry.reportsCharge();
        // A refund can fail afterwards, so only payment's last word counts.
        refunded = entry.reportsRefund();
      }
    }
    Parts parts = story.parts() == null ? Parts.NONE : story.parts();
    PaymentFacts facts = parts.payment();
    long paidBack = facts.byHand();
    for (Series series : parts.series().values()) {
      paidBack +=
          series.endsIn(Refunded.class) || series.endsIn(RefundSettled.class) ? series.amount() : 0;
    }
    long amount = asked(story);
    return new Balance(
        authorised && !charged ? amount : 0,
        charged ? requireNonNullElse(facts.charged(), amount) : 0,
        paidBack + (refunded ? wholeRefund(story) : 0),
        facts.disputed(),
        due && !charged ? amount : 0);
  }

  /** The order's amount, less what was taken off it before it was paid. */
  static long asked(OrderStory story) {
    long asked = story.context().amount();
    if (story.parts() != null) {
      for (Series series : story.parts().series().values()) {
        asked -= series.endsIn(AmountReduced.class) ? series.amount() : 0;
      }
    }
    return asked;
  }

  /** What a refund may still give back, or what the order's own undo has yet to. */
  public long refundable(OrderStory story) {
    if (authorised + charged + due == 0) {
      return 0;
    }
    long undone =
        story
            .last(entry -> entry.step().equals(Route.PAYMENT))
            .filter(TimelineEntry::reportsRefund)
            .map(refund -> wholeRefund(story))
            .orElse(0L);
    return Math.max(0, left(story) - undone);
  }

  private static long wholeRefund(OrderStory story) {
    Long told = story.parts() == null ? null : story.parts().payment().wholeRefund();
    return requireNonNullElse(told, asked(story));
  }

  /** The money that one of the order's events is about, if any. */
  public @Nullable Long amountOf(OrderStory story, StoryEvent event) {
    TimelineEntry entry = event.entry();
    if (event.part() != null) {
      return event.amount();
    }
    if (entry.is(OrderPlaced.class) || entry.is(Authorised.class) || entry.is(PaymentDue.class)) {
      return story.context().amount();
    }
    if (entry.reportsCharge() || entry.is(PaymentRecorded.class)) {
      return charged;
    }
    if (entry.is(AuthorisationReleased.class) || entry.is(NoLongerDue.class)) {
      return asked(story);
    }
    return entry.reportsRefund() ? wholeRefund(story) : null;
  }

  /** What further changes may give back. It is below zero if more than all is spoken for. */
  static long left(OrderStory story) {
    Parts parts = story.parts() == null ? Parts.NONE : story.parts();
    long left = story.context().amount() - parts.payment().byHand() - parts.payment().disputed();
    for (Change change : parts.changes()) {
      if (change.counts()) {
        // A settlement may have found that some of it was a refund made by hand.
        left -=
            parts
                .series(Route.PAYMENT, change.part())
                .filter(series -> series.endsIn(RefundSettled.class))
                .map(Series::amount)
                .orElse(change.amount());
      }
    }
    return left;
  }
}
