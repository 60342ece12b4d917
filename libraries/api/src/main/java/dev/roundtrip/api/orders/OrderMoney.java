package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;

/** Where an order's money stands. */
@Doc("In minor units")
public record OrderMoney(
    @Doc("Secured at the provider, and neither captured nor released") long authorised,
    @Doc("Taken or recorded, even if it has been refunded since") long charged,
    @Doc("Paid back, by the provider or by a person") long refunded,
    long disputed,
    @Doc("To be paid on delivery") long due) {
  public static final OrderMoney NONE = new OrderMoney(0, 0, 0, 0, 0);
}
