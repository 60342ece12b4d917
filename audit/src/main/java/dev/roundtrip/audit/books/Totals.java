package dev.roundtrip.audit.books;

/**
 * One currency's money, in minor units. The period's charges are the sum of the five amounts that
 * follow them and {@code disputed}, whenever those came about.
 *
 * @param settled repaid by a person, outside the provider
 * @param refundedInPeriod the refunds that were made in the period, whenever their charges were
 * @param recorded the part of {@code charged} that people recorded, and no provider took
 * @param waiting what buyers have yet to pay for the period's orders. Like {@code authorised} and
 *     {@code due}, it is no part of {@code charged}
 * @param disputed in disputes that are open or lost
 * @param forReturns how much of {@code refunded} and {@code settled} was for returns
 */
public record Totals(
    long charges,
    long charged,
    long shipped,
    long refunded,
    long settled,
    long open,
    long unmatched,
    long refundedInPeriod,
    long recorded,
    long waiting,
    long authorised,
    long due,
    long disputed,
    long forReturns) {
  public static Totals of(Charge charge) {
    long kept = charge.amount() - charge.refunded() - charge.settled() - charge.disputed();
    long unclaimed = kept - charge.refunding() - charge.unpaid();
    long shipped = charge.outcome() == Charge.Outcome.SHIPPED ? unclaimed : 0;
    long open = charge.refunding() + (charge.outcome() == Charge.Outcome.OPEN ? unclaimed : 0);
    return new Totals(
        1,
        charge.amount(),
        shipped,
        charge.refunded(),
        charge.settled(),
        open,
        kept - shipped - open,
        0,
        charge.recordedAs() == null ? 0 : charge.amount(),
        0,
        0,
        0,
        charge.disputed(),
        charge.forReturns());
  }

  public static Totals ofRefunds(long refundedInPeriod) {
    return new Totals(0, 0, 0, 0, 0, 0, 0, refundedInPeriod, 0, 0, 0, 0, 0, 0);
  }

  /** The order's money that has not been taken. */
  public static Totals ofUncharged(OrderState order) {
    return new Totals(
        0, 0, 0, 0, 0, 0, 0, 0, 0, order.waiting(), order.authorised(), order.due(), 0, 0);
  }

  public Totals plus(Totals more) {
    return new Totals(
        charges + more.charges,
        charged + more.charged,
        shipped + more.shipped,
        refunded + more.refunded,
        settled + more.settled,
        open + more.open,
        unmatched + more.unmatched,
        refundedInPeriod + more.refundedInPeriod,
        recorded + more.recorded,
        waiting + more.waiting,
        authorised + more.authorised,
        due + more.due,
        disputed + more.disputed,
        forReturns + more.forReturns);
  }
}
