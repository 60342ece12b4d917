package dev.roundtrip.audit.books;

import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.CaptureRequested;
import dev.roundtrip.avro.Confirmed;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.LateLabelFound;
import dev.roundtrip.avro.OrderCancelled;
import dev.roundtrip.avro.OrderCompleted;
import dev.roundtrip.avro.OrderFailed;
import dev.roundtrip.base.Money;
import dev.roundtrip.base.Period;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * One order, rebuilt from its chain of events: its money, its parcel, its stock and where its steps
 * stand.
 */
public final class OrderAccount {
  /** An order that owes something and has been silent for this long is no longer under way. */
  static final Duration MAX_SILENCE = Duration.ofHours(24);

  final EventChain chain;
  final String orderId;
  final Context context;
  final PaymentLedger payments = new PaymentLedger();

  /** The label that stands, or the word that none is needed. */
  @Nullable AuditedEvent shipment;

  /** The reservation, until it is released or handed over. */
  @Nullable AuditedEvent hold;

  @Nullable AuditedEvent dispatch;

  private final Instant now;
  private final Set<String> types = new HashSet<>();
  private final Map<String, AuditedEvent> lastOfStep = new LinkedHashMap<>();
  private final AuditedEvent last;
  private boolean unwinding;

  /** The chain of events must have at least one event. */
  public OrderAccount(EventChain chain, Instant now) {
    this.chain = chain;
    this.now = now;
    last = chain.entries().get(chain.entries().size() - 1);
    orderId = last.event().orderId();
    context = chain.entries().get(0).event().context();
    chain.entries().forEach(this::record);
  }

  private void record(AuditedEvent entry) {
    Event event = entry.event();
    types.add(event.type());
    lastOfStep.put(event.step(), entry);
    unwinding |= event.signal() == Signal.GAVE_UP;
    payments.record(entry);
    switch (event.type()) {
      case "ShipmentArranged", "NothingToShip", "LateLabelFound" -> shipment = entry;
      case "ShipmentCancelled", "ShipmentCancelSettled", "ShippingFailed" -> shipment = null;
      case "Dispatched" -> dispatch = entry;
      case "Reserved" -> hold = entry;
      case "Released", "HandedOver" -> hold = null;
      default -> {}
    }
  }

  boolean saw(Class<? extends SpecificRecord> type) {
    return types.contains(type.getSimpleName());
  }

  boolean stands(String step, Standing standing) {
    AuditedEvent latest = lastOfStep.get(step);
    return latest != null && latest.event().standing() == standing;
  }

  boolean parcelLeft() {
    return saw(Dispatched.class) || saw(CancelRefused.class);
  }

  /** A label that was found after giving up is one to void, not a delivery. */
  boolean shipped() {
    return shipment != null && (parcelLeft() || !shipment.event().is(LateLabelFound.class));
  }

  boolean undone() {
    return saw(OrderFailed.class) || saw(OrderCancelled.class);
  }

  /** Whether the order has begun to unwind, with no parcel gone to stop that. */
  boolean unwinding() {
    return unwinding && !parcelLeft();
  }

  /**
   * A slow step may use the whole of an unconfirmed hold's time, so silence counts from its end.
   */
  boolean overdue() {
    Instant since = last.time();
    Instant expiry =
        hold == null || saw(Confirmed.class) ? null : hold.event().context().holdExpiresAt();
    return now.isAfter(
        (expiry != null && expiry.isAfter(since) ? expiry : since).plus(MAX_SILENCE));
  }

  private String status() {
    if (undone()) {
      return saw(OrderCancelled.class) ? "CANCELLED" : "FAILED";
    }
    if (parcelLeft()) {
      return "DISPATCHED";
    }
    return unwinding ? "COMPENSATING" : saw(OrderCompleted.class) ? "COMPLETED" : "PENDING";
  }

  /** The steps that still have work to do for this order. */
  List<String> waitingOn() {
    List<String> route = last.event().route().steps();
    List<String> steps = new ArrayList<>();
    for (String step : route) {
      boolean atRest =
          stands(step, Standing.CLOSED)
              || (stands(step, Standing.DONE) && !unwinding())
              || !lastOfStep.containsKey(step);
      if (!atRest || (step.equals(Route.PAYMENT) && paymentHasToAnswer())) {
        steps.add(step);
      }
    }
    if (steps.isEmpty()
        && !undone()
        && !parcelLeft()
        && (unwinding || !saw(OrderCompleted.class))) {
      String next = saw(Confirmed.class) ? Route.ORDER : Route.INVENTORY;
      steps.add(
          unwinding
              ? Route.ORDER
              : route.stream()
                  .filter(step -> !lastOfStep.containsKey(step))
                  .findFirst()
                  .orElse(next));
    }
    return steps;
  }

  private boolean paymentHasToAnswer() {
    return payments.recordUnheard() || (payments.authorised() > 0 && saw(CaptureRequested.class));
  }

  /** Whether the order still counts on an authorisation whose time has run out. */
  boolean lapsed() {
    PaymentLedger.Sum promise = payments.promise;
    Instant lapsesAt = promise == null ? null : promise.entry().event().context().lapsesAt();
    return payments.authorised() > 0
        && !payments.givenUp
        && lapsesAt != null
        && now.isAfter(lapsesAt);
  }

  public OrderState state() {
    return new OrderState(
        orderId,
        context.placedAt(),
        chain.whole() ? status() : "UNKNOWN",
        context.currency(),
        context.amount(),
        payments.charged(),
        payments.repaid(),
        payments.awaited() && !unwinding ? context.amount() : 0,
        payments.authorised(),
        payments.due(),
        chain.whole() ? waitingOn() : List.of(),
        last.event().type(),
        last.time(),
        last.position());
  }

  /** The refunds that were made in the period and still stand, whenever their charge was. */
  public long refundedIn(Period period) {
    return PaymentLedger.total(
        payments.refunds.stream()
            .filter(refund -> period.contains(refund.entry().time()))
            .toList());
  }

  String money(long amount) {
    return Money.text(amount, context.currency());
  }
}
