package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import java.util.LinkedHashMap;
import java.util.Map;

/** Where an order's money stands. */
@Doc("In minor units")
public record OrderMoney(
    @Doc("Secured at the provider, and neither captured nor released") long authorised,
    @Doc("Taken or recorded, even if it has been refunded since") long charged,
    @Doc("Paid back, by the provider or by a person") long refunded,
    long disputed,
    @Doc("To be paid on delivery") long due) {
  public static final OrderMoney NONE = new OrderMoney(0, 0, 0, 0, 0);

  /** The amounts that are not zero, by name, in the order in which money moves. */
  public Map<String, Long> parts() {
    Map<String, Long> parts = new LinkedHashMap<>();
    parts.put("due", due);
    parts.put("authorised", authorised);
    parts.put("charged", charged);
    parts.put("refunded", refunded);
    parts.put("disputed", disputed);
    parts.values().removeIf(amount -> amount == 0);
    return parts;
  }
}
