package dev.roundtrip.order.rules;

import dev.roundtrip.avro.Authorised;
import dev.roundtrip.avro.PaymentDue;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.avro.Refunded;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;

/** Where one order's money stands, by its events, in minor units. */
public record Balance(long authorised, long charged, long refunded, long due) {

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
        refunded = entry.is(Refunded.class) || entry.is(RefundSettled.class);
      }
    }
    long amount = story.context().amount();
    long taken = story.context().chargedAmount();
    return new Balance(
        authorised && !charged ? amount : 0,
        charged ? taken : 0,
        refunded ? taken : 0,
        due && !charged ? amount : 0);
  }
}
