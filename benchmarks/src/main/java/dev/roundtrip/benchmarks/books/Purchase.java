package dev.roundtrip.benchmarks.books;

/** How one order of a workload is paid, and what people do about it afterwards. */
enum Purchase {
  PLAIN(""),
  /** The buyer's first card is declined, and the second is charged. */
  BUYER("{'mode':'buyer'}"),
  /** The same buyer, whose card is captured when the order is dispatched. */
  BUYER_DISPATCHED("{'mode':'buyer','capture':'dispatch'}"),
  BUYER_NEVER_PAYS("{'mode':'buyer','within':'2s'}"),
  /** It is never dispatched, so its authorisation stays open. */
  AUTHORISED("{'capture':'dispatch'}"),
  DISPATCHED("{'capture':'dispatch'}"),
  DISPATCHED_AND_CANCELLED("{'capture':'dispatch'}"),
  TRANSFER("{'mode':'transfer'}"),
  /** It is recorded once the order has failed. */
  LATE_TRANSFER("{'mode':'transfer','within':'2s'}"),
  ON_DELIVERY("{'mode':'onDelivery'}"),
  PAID("{'mode':'paid','reference':'elsewhere'}"),
  /** It is charged and labelled at checkout, and then has a {@link Life}. */
  LIFE(""),
  /** A buyer pays, for goods in two warehouses. The life's cancelled unit lowers the capture. */
  LIFE_IN_TWO_WAREHOUSES("{'mode':'buyer','capture':'dispatch'}");

  /** The order's {@code payment}, as JSON. */
  final String terms;

  Purchase(String terms) {
    this.terms = terms.replace('\'', '"');
  }

  boolean namesCard() {
    return this == PLAIN
        || this == LIFE
        || this == AUTHORISED
        || this == DISPATCHED
        || this == DISPATCHED_AND_CANCELLED;
  }

  /** Whether a person records the money, and no provider takes it. */
  boolean manual() {
    return this == TRANSFER || this == LATE_TRANSFER || this == ON_DELIVERY || this == PAID;
  }

  boolean hasLife() {
    return this == LIFE || this == LIFE_IN_TWO_WAREHOUSES;
  }

  boolean unpaidInTime() {
    return this == BUYER_NEVER_PAYS || this == LATE_TRANSFER;
  }
}
