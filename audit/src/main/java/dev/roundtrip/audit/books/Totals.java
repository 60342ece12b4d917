package dev.roundtrip.audit.books;

/**
 * One currency's money, in minor units. The period's charges are the sum of the five amounts that
 * follow them, whenever those came about.
 *
 * @param settled repaid by a person, outside the provider
 * @param refundedInPeriod the refunds that were made in the period, whenever their charges were
 */
public record Totals(
    long charges,
    long charged,
    long shipped,
    long refunded,
    long settled,
    long open,
    long unmatched,
    long refundedInPeriod) {
  public static Totals of(Charge charge) {
    long kept = charge.amount() - charge.refunded() - charge.settled();
    long shipped = charge.outcome() == Charge.Outcome.SHIPPED ? kept : 0;
    long open = charge.outcome() == Charge.Outcome.OPEN ? kept : 0;
    return new Totals(
        1,
        charge.amount(),
        shipped,
        charge.refunded(),
        charge.settled(),
        open,
        kept - shipped - open,
        0);
  }

  public static Totals ofRefunds(long refundedInPeriod) {
    return new Totals(0, 0, 0, 0, 0, 0, 0, refundedInPeriod);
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
        refundedInPeriod + more.refundedInPeriod);
  }
}
