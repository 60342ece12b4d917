package dev.roundtrip.schemas;

import dev.roundtrip.avro.AddressChangeRequested;
import dev.roundtrip.avro.AddressChanged;
import dev.roundtrip.avro.AmountReduced;
import dev.roundtrip.avro.AuthorisationReleased;
import dev.roundtrip.avro.Authorised;
import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.CancelRequested;
import dev.roundtrip.avro.CaptureOverdue;
import dev.roundtrip.avro.CaptureRequested;
import dev.roundtrip.avro.CatalogChange;
import dev.roundtrip.avro.ChangeFailed;
import dev.roundtrip.avro.ChargeAbandoned;
import dev.roundtrip.avro.ChargeStarted;
import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.Confirmed;
import dev.roundtrip.avro.DetailsErased;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.DisputeLost;
import dev.roundtrip.avro.DisputeOpened;
import dev.roundtrip.avro.DisputeSettled;
import dev.roundtrip.avro.DisputeWon;
import dev.roundtrip.avro.FoundRefundFailed;
import dev.roundtrip.avro.HandedOver;
import dev.roundtrip.avro.LabelLeftToPacking;
import dev.roundtrip.avro.LabelRequested;
import dev.roundtrip.avro.LateChargeFound;
import dev.roundtrip.avro.LateEffectFound;
import dev.roundtrip.avro.LateLabelFound;
import dev.roundtrip.avro.LinesCancelRequested;
import dev.roundtrip.avro.LinesCancelled;
import dev.roundtrip.avro.Memo;
import dev.roundtrip.avro.NoLongerDue;
import dev.roundtrip.avro.NothingToCharge;
import dev.roundtrip.avro.NothingToRefund;
import dev.roundtrip.avro.NothingToShip;
import dev.roundtrip.avro.OrderCancelled;
import dev.roundtrip.avro.OrderCompleted;
import dev.roundtrip.avro.OrderFailed;
import dev.roundtrip.avro.OrderNotice;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.avro.ParcelCheckFailed;
import dev.roundtrip.avro.ParcelCheckRequested;
import dev.roundtrip.avro.ParcelDispatched;
import dev.roundtrip.avro.ParcelPacked;
import dev.roundtrip.avro.ParcelScanned;
import dev.roundtrip.avro.ParcelStillHere;
import dev.roundtrip.avro.PaymentAwaited;
import dev.roundtrip.avro.PaymentDue;
import dev.roundtrip.avro.PaymentFailed;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.avro.Prompt;
import dev.roundtrip.avro.QuestionCounts;
import dev.roundtrip.avro.RefundDelayed;
import dev.roundtrip.avro.RefundFailed;
import dev.roundtrip.avro.RefundFound;
import dev.roundtrip.avro.RefundRequested;
import dev.roundtrip.avro.RefundRetried;
import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.avro.Refunded;
import dev.roundtrip.avro.Relayed;
import dev.roundtrip.avro.Released;
import dev.roundtrip.avro.ReservationFailed;
import dev.roundtrip.avro.Reserved;
import dev.roundtrip.avro.Restocked;
import dev.roundtrip.avro.RetryRequested;
import dev.roundtrip.avro.ReturnAnnounced;
import dev.roundtrip.avro.ReturnCancelled;
import dev.roundtrip.avro.ReturnReceived;
import dev.roundtrip.avro.SettleRequested;
import dev.roundtrip.avro.ShipmentAbandoned;
import dev.roundtrip.avro.ShipmentArranged;
import dev.roundtrip.avro.ShipmentCancelDelayed;
import dev.roundtrip.avro.ShipmentCancelFailed;
import dev.roundtrip.avro.ShipmentCancelRetried;
import dev.roundtrip.avro.ShipmentCancelSettled;
import dev.roundtrip.avro.ShipmentCancelled;
import dev.roundtrip.avro.ShipmentStarted;
import dev.roundtrip.avro.ShippingFailed;
import dev.roundtrip.avro.StepAbandoned;
import dev.roundtrip.avro.StepDone;
import dev.roundtrip.avro.StepFailed;
import dev.roundtrip.avro.StepSkipped;
import dev.roundtrip.avro.StepStarted;
import dev.roundtrip.avro.StepUndone;
import dev.roundtrip.avro.StockCovered;
import dev.roundtrip.avro.StockEvent;
import dev.roundtrip.avro.StockShort;
import dev.roundtrip.avro.SurplusSettled;
import dev.roundtrip.avro.UndoDelayed;
import dev.roundtrip.avro.UndoFailed;
import dev.roundtrip.avro.UndoRetried;
import dev.roundtrip.avro.UndoSettled;
import dev.roundtrip.avro.VoidRequested;
import java.util.List;
import org.apache.avro.Schema;

/** Every topic. Each service writes only its own. */
public final class Topics {
  public static final Topic<Event> ORDERS =
      events(
          "orders",
          "OrderEvent",
          OrderPlaced.getClassSchema(),
          CancelRequested.getClassSchema(),
          OrderCompleted.getClassSchema(),
          OrderFailed.getClassSchema(),
          OrderCancelled.getClassSchema(),
          Dispatched.getClassSchema(),
          RetryRequested.getClassSchema(),
          SettleRequested.getClassSchema(),
          DetailsErased.getClassSchema(),
          PaymentRecorded.getClassSchema(),
          CaptureRequested.getClassSchema(),
          ParcelPacked.getClassSchema(),
          LabelRequested.getClassSchema(),
          VoidRequested.getClassSchema(),
          ParcelCheckRequested.getClassSchema(),
          ParcelDispatched.getClassSchema(),
          RefundRequested.getClassSchema(),
          LinesCancelRequested.getClassSchema(),
          LinesCancelled.getClassSchema(),
          AddressChangeRequested.getClassSchema(),
          AddressChanged.getClassSchema(),
          ChangeFailed.getClassSchema(),
          ReturnAnnounced.getClassSchema(),
          ReturnReceived.getClassSchema(),
          ReturnCancelled.getClassSchema());

  public static final Topic<Event> INVENTORY =
      events(
          "inventory",
          "InventoryEvent",
          Reserved.getClassSchema(),
          ReservationFailed.getClassSchema(),
          Confirmed.getClassSchema(),
          Released.getClassSchema(),
          HandedOver.getClassSchema(),
          Restocked.getClassSchema(),
          StockShort.getClassSchema(),
          StockCovered.getClassSchema());

  public static final Topic<Event> PAYMENTS =
      events(
          "payments",
          "PaymentEvent",
          ChargeStarted.getClassSchema(),
          Charged.getClassSchema(),
          NothingToCharge.getClassSchema(),
          PaymentFailed.getClassSchema(),
          LateChargeFound.getClassSchema(),
          ChargeAbandoned.getClassSchema(),
          Refunded.getClassSchema(),
          RefundDelayed.getClassSchema(),
          RefundFailed.getClassSchema(),
          RefundRetried.getClassSchema(),
          RefundSettled.getClassSchema(),
          PaymentAwaited.getClassSchema(),
          Authorised.getClassSchema(),
          AuthorisationReleased.getClassSchema(),
          CaptureOverdue.getClassSchema(),
          PaymentDue.getClassSchema(),
          NoLongerDue.getClassSchema(),
          AmountReduced.getClassSchema(),
          NothingToRefund.getClassSchema(),
          RefundFound.getClassSchema(),
          FoundRefundFailed.getClassSchema(),
          DisputeOpened.getClassSchema(),
          DisputeWon.getClassSchema(),
          DisputeLost.getClassSchema(),
          DisputeSettled.getClassSchema(),
          SurplusSettled.getClassSchema());

  public static final Topic<Event> SHIPMENTS =
      events(
          "shipments",
          "ShipmentEvent",
          ShipmentStarted.getClassSchema(),
          ShipmentArranged.getClassSchema(),
          NothingToShip.getClassSchema(),
          ShippingFailed.getClassSchema(),
          LateLabelFound.getClassSchema(),
          ShipmentAbandoned.getClassSchema(),
          ShipmentCancelled.getClassSchema(),
          ShipmentCancelDelayed.getClassSchema(),
          ShipmentCancelFailed.getClassSchema(),
          ShipmentCancelRetried.getClassSchema(),
          ShipmentCancelSettled.getClassSchema(),
          CancelRefused.getClassSchema(),
          LabelLeftToPacking.getClassSchema(),
          ParcelStillHere.getClassSchema(),
          ParcelCheckFailed.getClassSchema(),
          ParcelScanned.getClassSchema());

  /** Shared by every step that a shop adds. */
  public static final Topic<Event> STEPS =
      events(
          "steps",
          "StepEvent",
          StepStarted.getClassSchema(),
          StepDone.getClassSchema(),
          StepSkipped.getClassSchema(),
          StepFailed.getClassSchema(),
          LateEffectFound.getClassSchema(),
          StepAbandoned.getClassSchema(),
          StepUndone.getClassSchema(),
          UndoDelayed.getClassSchema(),
          UndoFailed.getClassSchema(),
          UndoRetried.getClassSchema(),
          UndoSettled.getClassSchema());

  /** The topics that tell an order's story, all keyed by its id. */
  public static final List<Topic<Event>> EVENTS =
      List.of(ORDERS, INVENTORY, PAYMENTS, SHIPMENTS, STEPS);

  /** Keyed by order id. A tombstone erases the order's personal data. */
  public static final Topic<Details> ORDER_DETAILS =
      new Topic<>("order-details", Retention.ERASABLE, new OrderCodec());

  /** Keyed by warehouse. */
  public static final Topic<StockEvent> STOCK =
      new Topic<>(
          "stock", Retention.FOREVER, Codec.of(StockEvent.class, StockEvent.getClassSchema()));

  /** With several partitions, inventory moves its input here, keyed by warehouse. */
  public static final Topic<Event> INVENTORY_WORK = inventorysOwn("inventory-work");

  /** With several partitions, a hold that is due to expire comes here, keyed by order id. */
  public static final Topic<Event> INVENTORY_DUE = inventorysOwn("inventory-due");

  /** Products, quick replies, prices and the budget, all on the first partition. */
  public static final Topic<CatalogChange> QA_CATALOG =
      new Topic<>(
          "qa-catalog",
          Retention.LATEST,
          Codec.of(CatalogChange.class, CatalogChange.getClassSchema()));

  /** Answers and model calls by product, without any customer's words. */
  public static final Topic<QuestionCounts> QA_COSTS =
      questionCounts("qa-costs", Retention.FOREVER);

  /** The same counts by question, with its wording. */
  public static final Topic<QuestionCounts> QA_QUESTIONS =
      questionCounts("qa-questions", Retention.BRIEF);

  /** Webhooks waiting to be sent, keyed by order id. Empty unless webhooks are set up. */
  public static final Topic<OrderNotice> ORDER_NOTICES =
      new Topic<>(
          "order-notices",
          Retention.BRIEF,
          Codec.of(OrderNotice.class, OrderNotice.getClassSchema()));

  /** Orders that a provider's feed has named, keyed by order id. Shared by every step. */
  public static final Topic<Prompt> PROMPTS =
      new Topic<>("prompts", Retention.BRIEF, Codec.of(Prompt.class, Prompt.getClassSchema()));

  /**
   * What a service knows and no event tells, such as a pause. It is part of the record. The key is
   * {@code application/table/key}, and picks the partition as on any topic. A memo is committed
   * with the events that it goes with, so a copy of this topic must not end before theirs do.
   */
  public static final Topic<Memo> MEMOS =
      new Topic<>("memos", Retention.LATEST, Codec.of(Memo.class, Memo.getClassSchema()));

  /** Every topic whose values are Avro. */
  public static final List<Topic<?>> ALL =
      List.of(
          ORDERS,
          INVENTORY,
          PAYMENTS,
          SHIPMENTS,
          STEPS,
          ORDER_DETAILS,
          STOCK,
          INVENTORY_WORK,
          INVENTORY_DUE,
          QA_CATALOG,
          QA_COSTS,
          QA_QUESTIONS,
          ORDER_NOTICES,
          PROMPTS,
          MEMOS);

  /** Corrupt records as they were found, with headers that say where. */
  public static final String DEAD_LETTERS = "dead-letters";

  /**
   * Each schema's JSON, keyed by its id, so that an older service can read a newer one's events.
   */
  public static final String SCHEMAS = "schemas";

  private Topics() {}

  /** The topic that a step writes. */
  public static Topic<Event> of(String step) {
    return switch (step) {
      case Route.ORDER -> ORDERS;
      case Route.INVENTORY -> INVENTORY;
      case Route.PAYMENT -> PAYMENTS;
      case Route.SHIPPING -> SHIPMENTS;
      default -> STEPS;
    };
  }

  /** The same topic, read without its events' bodies: all that a step needs of its neighbours. */
  public static Topic<Event> envelopesOf(Topic<Event> topic) {
    return new Topic<>(
        topic.name(), topic.retention(), ((EventCodec) topic.codec()).withoutBodies());
  }

  private static Topic<Event> events(String topic, String record, Schema... events) {
    return new Topic<>(topic, Retention.FOREVER, EventCodec.of(record, events));
  }

  private static Topic<QuestionCounts> questionCounts(String topic, Retention retention) {
    return new Topic<>(
        topic, retention, Codec.of(QuestionCounts.class, QuestionCounts.getClassSchema()));
  }

  private static Topic<Event> inventorysOwn(String topic) {
    return new Topic<>(
        topic,
        Retention.BRIEF,
        EventCodec.of(
            "InventoryWork",
            OrderPlaced.getClassSchema(),
            Relayed.getClassSchema(),
            ParcelDispatched.getClassSchema(),
            LinesCancelled.getClassSchema(),
            ReturnReceived.getClassSchema()));
  }
}
