package dev.roundtrip.order.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.avro.AmountReduced;
import dev.roundtrip.avro.Authorised;
import dev.roundtrip.avro.PaymentDue;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.avro.Refunded;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;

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
    long reduced = 0;
    long paidBack = facts.byHand();
    for (Series series : parts.series().values()) {
      reduced += series.endsIn(AmountReduced.class) ? series.amount() : 0;
      paidBack +=
          series.endsIn(Refunded.class) || series.endsIn(RefundSettled.class) ? series.amount() : 0;
    }
    long amount = story.context().amount() - reduced;
    return new Balance(
        authorised && !charged ? amount : 0,
        charged ? requireNonNullElse(facts.charged(), amount) : 0,
        paidBack + (refunded ? requireNonNullElse(facts.wholeRefund(), amount) : 0),
        facts.disputed(),
        due && !charged ? amount : 0);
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
