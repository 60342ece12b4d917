package dev.roundtrip.system.proof;

import dev.roundtrip.schemas.Route;

/** What a person can do to an order after its checkout. */
enum Deed {
  REFUND(Route.ORDER),
  /** One unit, which is packed only if none is unpacked. */
  CANCEL_A_UNIT(Route.ORDER),
  /** All the units of one line that are still here, which may empty parcels. */
  CANCEL_A_LINE(Route.ORDER),
  PACK(Route.ORDER),
  PACK_WITH_OWN_LABEL(Route.ORDER),
  VOID(Route.ORDER),
  DISPATCH_A_PARCEL(Route.ORDER),
  DISPATCH_ALL(Route.ORDER),
  CHANGE_ADDRESS(Route.ORDER),
  ANNOUNCE_RETURN(Route.ORDER),
  RECEIVE_RETURN(Route.ORDER),
  CANCEL_RETURN(Route.ORDER),
  CANCEL_ALL(Route.ORDER),
  RECORD_PAYMENT(Route.ORDER),
  PAY(Route.PAYMENT),
  REFUND_BY_HAND(Route.PAYMENT),
  DISPUTE(Route.PAYMENT),
  /** The carrier takes or delivers a parcel that was dispatched, or a return. */
  SCAN(Route.SHIPPING),
  /** The warehouse hands the carrier a parcel without asking. */
  LET_SLIP(Route.SHIPPING);

  /** The service that it is done to, or to whose provider. */
  final String actor;

  Deed(String actor) {
    this.actor = actor;
  }
}
