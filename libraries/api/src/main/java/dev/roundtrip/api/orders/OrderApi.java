package dev.roundtrip.api.orders;

import static dev.roundtrip.api.Operation.Trait.BODY_OPTIONAL;
import static dev.roundtrip.api.Operation.Trait.WAITS;

import dev.roundtrip.api.Operation;
import dev.roundtrip.api.Parameter;
import java.util.List;
import java.util.Map;

/** The order service's operations. */
public final class OrderApi {
  public static final Parameter STATUS =
      Parameter.choice("status", "Only orders with this status", List.of(OrderStatus.values()));
  public static final Parameter NEEDS_ATTENTION =
      Parameter.flag("needsAttention", "Whether only a person can go on");
  public static final Parameter OUTSTANDING =
      Parameter.flag("outstanding", "Whether a step is in doubt or being undone");

  /** As a value of {@link #AWAITING}: the goods of a return that has been announced. */
  public static final String AWAITING_RETURN = "return";

  /** As a value of {@link #AWAITING}: a completed order's goods that have yet to leave. */
  public static final String AWAITING_DISPATCH = "dispatch";

  public static final Parameter AWAITING =
      Parameter.choice(
          "awaiting",
          "Only orders that wait for this. With warehouse, for a dispatch or a return there",
          List.of(OrderView.BUYER, AWAITING_DISPATCH, AWAITING_RETURN));
  public static final Parameter SEARCH =
      Parameter.text(
          "q",
          "Any part of an order id in any letter case, or a whole payment id, tracking code or customer");
  public static final Parameter CUSTOMER =
      Parameter.text("customer", "Only this customer's orders, until they are erased");
  public static final Parameter WAREHOUSE =
      Parameter.text("warehouse", "Only orders that name this warehouse, or have a line in it");
  public static final Parameter FROM =
      Parameter.text("from", "Only orders placed since this month, day or time began");
  public static final Parameter TO =
      Parameter.text(
          "to", "Only orders placed before this time, or by the end of this month or day");
  public static final Parameter ZONE =
      Parameter.text("zone", "The time zone of the other filters. UTC unless given");
  public static final Parameter UNDER_WAY =
      Parameter.flag("underWay", "Whether it has not ended, and does not wait for its buyer");
  public static final Parameter STEP =
      Parameter.text(
          "step",
          "Only orders that wait on this step: unless standing is given, all but the stuck");
  public static final Parameter STANDING =
      Parameter.choice("standing", "How they wait on that step", List.of(StepStanding.values()));
  public static final Parameter MONEY =
      Parameter.choice(
          "money",
          "Only the orders behind this sum of the overview",
          List.of("HELD", "OWED", "IN_DOUBT"));
  public static final Parameter FAILED_SINCE =
      Parameter.text("failedSince", "Only orders that failed since then, other than as NOT_PAID");
  public static final Parameter MINUTES =
      Parameter.count("minutes", "How far back to look", 60, 7 * 24 * 60);

  public static final Operation<NewOrder, OrderView> PLACE =
      Operation.post(
              "placeOrder",
              "/orders",
              "Place an order. The same id with the same content is the same order",
              NewOrder.class,
              OrderView.class)
          .that(WAITS)
          .alsoAnswering(
              Map.of(
                  202,
                  "It is durable. The status is 200 only if it ended while the caller waited"));
  public static final Operation<Void, OrderList> LIST =
      Operation.get(
              "listOrders",
              "/orders",
              "List orders, newest first, or by id with a prefix",
              OrderList.class)
          .taking(
              STATUS,
              NEEDS_ATTENTION,
              OUTSTANDING,
              AWAITING,
              SEARCH,
              CUSTOMER,
              WAREHOUSE,
              FROM,
              TO,
              ZONE,
              UNDER_WAY,
              STEP,
              STANDING,
              MONEY,
              FAILED_SINCE,
              Parameter.PREFIX,
              Parameter.LIMIT,
              Parameter.AFTER);
  public static final Operation<Void, OrderView> READ =
      Operation.get("readOrder", "/orders/{id}", "Read an order", OrderView.class).that(WAITS);
  public static final Operation<Void, OrderEvents> EVENTS =
      Operation.get(
          "readOrderEvents",
          "/orders/{id}/events",
          "Read an order's events, causes before effects",
          OrderEvents.class);
  public static final Operation<Cancellation, OrderView> CANCEL =
      command("cancel", "Cancel some lines, or the whole order", Cancellation.class)
          .that(WAITS, BODY_OPTIONAL);
  public static final Operation<Dispatch, OrderView> DISPATCH =
      command(
              "dispatch",
              "Say that all that is left of a completed order is leaving",
              Dispatch.class)
          .that(WAITS, BODY_OPTIONAL);
  public static final Operation<NewRefund, OrderView> REFUND =
      onPart(
          "refundOrder", "refunds", "Give money back, before or after dispatch", NewRefund.class);
  public static final Operation<NewReturn, OrderView> ANNOUNCE_RETURN =
      onPart("announceReturn", "returns", "Announce that goods are coming back", NewReturn.class);
  public static final Operation<Receipt, OrderView> RECEIVE_RETURN =
      onPart(
              "receiveReturn",
              "returns/{returnId}/receive",
              "Restock and refund a return",
              Receipt.class)
          .that(WAITS, BODY_OPTIONAL);
  public static final Operation<Void, OrderView> CANCEL_RETURN =
      onPart(
          "cancelReturn",
          "returns/{returnId}/cancel",
          "End a return whose goods will not come",
          Void.class);
  public static final Operation<AddressChange, OrderView> CHANGE_ADDRESS =
      onPart(
          "changeAddress",
          "address",
          "Send what has not left to another address",
          AddressChange.class);
  public static final Operation<NewParcel, OrderView> PACK =
      onPart(
          "packParcel",
          "parcels",
          "Buy a parcel's label, or record the shop's own",
          NewParcel.class);
  public static final Operation<AsPacked, OrderView> DISPATCH_PARCEL =
      onPart(
              "dispatchParcel",
              "parcels/{parcelId}/dispatch",
              "Say that one parcel is leaving",
              AsPacked.class)
          .that(WAITS, BODY_OPTIONAL);
  public static final Operation<AsPacked, OrderView> VOID_PARCEL =
      onPart(
              "voidParcel",
              "parcels/{parcelId}/void",
              "Void a parcel's label, and unpack its lines",
              AsPacked.class)
          .that(WAITS, BODY_OPTIONAL);
  public static final Operation<PaymentRecord, OrderView> PAID =
      Operation.post(
              "recordPayment",
              "/orders/{id}/paid",
              "Record a transfer, or cash on delivery",
              PaymentRecord.class,
              OrderView.class)
          .that(WAITS);
  public static final Operation<Retry, OrderView> RETRY =
      command("retry", "Try a stuck refund or void again", Retry.class).that(WAITS, BODY_OPTIONAL);
  public static final Operation<Settlement, OrderView> SETTLE =
      command("settle", "Record that a person has undone a stuck step", Settlement.class);
  public static final Operation<Void, OrderView> ERASE =
      command("erase", "Erase an order's personal data", Void.class);
  public static final Operation<Void, Erasure> ERASE_CUSTOMER =
      Operation.post(
          "eraseCustomer",
          "/customers/{id}/erase",
          "Erase the personal data of a customer's orders",
          Void.class,
          Erasure.class);
  public static final Operation<Void, OrderOverview> OVERVIEW =
      Operation.get(
          "readOrderOverview",
          "/status/orders",
          "What is waiting, on what and for how long, and the money held and owed",
          OrderOverview.class);
  public static final Operation<Void, OrderHistory> HISTORY =
      Operation.get(
              "readOrderHistory",
              "/status/orders/history",
              "How many orders reached each status, by the minute",
              OrderHistory.class)
          .taking(MINUTES);

  public static final Operation<Void, WebhookStatus> WEBHOOKS =
      Operation.get(
          "readWebhookStatus", "/status/webhooks", "How the webhooks stand", WebhookStatus.class);
  public static final Operation<Void, WebhookStatus> RESUME_WEBHOOKS =
      Operation.post(
          "resumeWebhooks",
          "/webhooks/resume",
          "Send webhooks again, after the receiver has answered 410",
          Void.class,
          WebhookStatus.class);

  public static final Operation<Void, UpgradeStatus> UPGRADE =
      Operation.get(
          "readUpgrade",
          "/status/upgrade",
          "Whether the upgrade to this release is finished",
          UpgradeStatus.class);
  public static final Operation<Void, UpgradeStatus> FINISH_UPGRADE =
      Operation.post(
          "finishUpgrade",
          "/upgrade/finish",
          "Turn on this release's features. It is 409 while an older instance runs",
          Void.class,
          UpgradeStatus.class);

  private OrderApi() {}

  private static <B> Operation<B, OrderView> command(String verb, String summary, Class<B> body) {
    return Operation.post(verb + "Order", "/orders/{id}/" + verb, summary, body, OrderView.class)
        .that(WAITS);
  }

  private static <B> Operation<B, OrderView> onPart(
      String id, String path, String summary, Class<B> body) {
    return Operation.post(id, "/orders/{id}/" + path, summary, body, OrderView.class).that(WAITS);
  }
}
