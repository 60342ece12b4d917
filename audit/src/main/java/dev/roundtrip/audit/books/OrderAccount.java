package dev.roundtrip.audit.books;

import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.CaptureRequested;
import dev.roundtrip.avro.Confirmed;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.LabelLeftToPacking;
import dev.roundtrip.avro.LateLabelFound;
import dev.roundtrip.avro.OrderCancelled;
import dev.roundtrip.avro.OrderCompleted;
import dev.roundtrip.avro.OrderFailed;
import dev.roundtrip.avro.ParcelDispatched;
import dev.roundtrip.avro.VoidRequested;
import dev.roundtrip.base.Money;
import dev.roundtrip.base.Period;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * One order, rebuilt from its chain of events: its money, its parts, its stock and where its steps
 * stand.
 */
public final class OrderAccount {
  /** An order that owes something and has been silent for this long is no longer under way. */
  static final Duration MAX_SILENCE = Duration.ofHours(24);

  final EventChain chain;
  final String orderId;
  final Context context;
  final PaymentLedger payments;
  final UnitLedger units;

  /** The checkout's label, or its word that it buys none, until the order is given up. */
  @Nullable AuditedEvent shipment;

  /** The first word that goods may leave. */
  @Nullable AuditedEvent dispatch;

  private final Instant now;
  private final Set<String> types = new HashSet<>();
  private final Map<String, AuditedEvent> lastOfSeries = new LinkedHashMap<>();
  private final Map<Integer, PartAccount> parts = new TreeMap<>();
  private final AuditedEvent last;

  /** The reservation in the order's own warehouse, which says when the hold ends. */
  private @Nullable AuditedEvent reservation;

  private int undoneAt = Integer.MAX_VALUE;
  private boolean unwinding;

  /** The chain of events must have at least one event. */
  public OrderAccount(EventChain chain, Instant now) {
    this.chain = chain;
    this.now = now;
    last = chain.entries().get(chain.entries().size() - 1);
    orderId = last.event().orderId();
    context = chain.entries().get(0).event().context();
    payments = new PaymentLedger(context.amount());
    units = new UnitLedger(chain, context.warehouse());
    chain.entries().forEach(this::record);
  }

  private void record(AuditedEvent entry) {
    Event event = entry.event();
    payments.record(entry);
    if (dispatch == null && (event.is(Dispatched.class) || event.is(ParcelDispatched.class))) {
      dispatch = entry;
    }
    Part part = event.part();
    if (part != null) {
      parts.computeIfAbsent(part.number(), first -> new PartAccount(part)).record(entry);
      return;
    }
    lastOfSeries.put(event.series(), entry);
    if (event.context().share() != null) {
      return;
    }
    types.add(event.type());
    unwinding |= event.signal() == Signal.GAVE_UP;
    switch (event.type()) {
      case "ShipmentArranged", "NothingToShip", "LabelLeftToPacking", "LateLabelFound" ->
          shipment = entry;
      case "ShipmentCancelled", "ShipmentCancelSettled", "ShippingFailed" -> shipment = null;
      case "Reserved" -> reservation = entry;
      case "Released" -> reservation = null;
      case "OrderFailed", "OrderCancelled" -> undoneAt = Math.min(undoneAt, event.sequence());
      default -> {}
    }
  }

  Collection<PartAccount> parts() {
    return parts.values();
  }

  /** Whether the checkout has such an event. */
  boolean saw(Class<? extends SpecificRecord> type) {
    return types.contains(type.getSimpleName());
  }

  /** The series' last event that is about no part. */
  @Nullable AuditedEvent lastOf(String series) {
    return lastOfSeries.get(series);
  }

  boolean stands(String series, Standing standing) {
    return PartAccount.stands(lastOf(series), standing);
  }

  boolean parcelLeft() {
    return dispatch != null || saw(CancelRefused.class);
  }

  /** A refused cancellation means that all the goods have left only if parcel 1 still had them. */
  private boolean allLeft() {
    if (saw(Dispatched.class)) {
      return true;
    }
    PartAccount first = parts.get(Part.FIRST_PARCEL.number());
    return saw(CancelRefused.class)
        && !saw(LabelLeftToPacking.class)
        && (first == null || !first.saw(VoidRequested.class));
  }

  /** A label that was found after giving up is one to void, not a delivery. */
  boolean shipped() {
    return shipment != null && (parcelLeft() || !shipment.event().is(LateLabelFound.class));
  }

  boolean undone() {
    return saw(OrderFailed.class) || saw(OrderCancelled.class);
  }

  /** Whether it was undone before the order service's event of that sequence. */
  boolean undoneBefore(int sequence) {
    return undoneAt < sequence;
  }

  boolean gaveUp() {
    return unwinding;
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
        reservation == null || saw(Confirmed.class)
            ? null
            : reservation.event().context().holdExpiresAt();
    return now.isAfter(
        (expiry != null && expiry.isAfter(since) ? expiry : since).plus(MAX_SILENCE));
  }

  /** A refund waits for a dispute to end, which takes weeks. */
  boolean refundOverdue() {
    return overdue()
        && !providerTroubleIs(Standing.DISPUTED)
        && !providerTroubleIs(Standing.DISPUTE_LOST);
  }

  boolean providerTroubleIs(String trouble) {
    PartAccount provider = parts.get(Part.PROVIDER.number());
    return provider != null
        && provider.payment != null
        && trouble.equals(provider.payment.event().trouble());
  }

  /** What the parts are still to give back. */
  long owed() {
    long owed = 0;
    for (PartAccount part : parts()) {
      owed += part.owed();
    }
    return owed;
  }

  private String status() {
    if (undone()) {
      return saw(OrderCancelled.class) ? "CANCELLED" : "FAILED";
    }
    if (allLeft()) {
      return "DISPATCHED";
    }
    return unwinding() ? "COMPENSATING" : saw(OrderCompleted.class) ? "COMPLETED" : "PENDING";
  }

  /** The steps that still have work to do for this order. */
  List<String> waitingOn() {
    List<String> route = last.event().route().steps();
    List<String> steps = new ArrayList<>();
    for (String step : route) {
      boolean atRest =
          stands(step, Standing.CLOSED)
              || (stands(step, Standing.DONE) && !unwinding())
              || !lastOfSeries.containsKey(step);
      if (!atRest || (step.equals(Route.PAYMENT) && paymentHasToAnswer()) || partsWaitOn(step)) {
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
                  .filter(step -> !lastOfSeries.containsKey(step))
                  .findFirst()
                  .orElse(next));
    }
    return steps;
  }

  /** For a part, or in another warehouse than the order's own. */
  private boolean partsWaitOn(String step) {
    if (parts.isEmpty() && !units.inSeveralWarehouses()) {
      return false;
    }
    return switch (step) {
      case Route.PAYMENT -> parts().stream().anyMatch(PartAccount::waitsOnPayment);
      case Route.SHIPPING -> parts().stream().anyMatch(PartAccount::waitsOnShipping);
      case Route.INVENTORY ->
          units.unanswered().findAny().isPresent()
              || lastOfSeries.values().stream()
                  .anyMatch(entry -> Standing.SHORT_ON_SHELF.equals(entry.event().trouble()));
      default -> false;
    };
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
        payments.disputed(),
        owed(),
        units.cancelled,
        units.returned,
        units.restocked,
        chain.whole() ? waitingOn() : List.of(),
        last.event().type(),
        last.time(),
        last.position());
  }

  /** The refunds that were made in the period and still stand, whenever their charge was. */
  public long refundedIn(Period period) {
    return PaymentLedger.total(payments.refunds, refund -> period.contains(refund.entry().time()));
  }

  String money(long amount) {
    return Money.text(amount, context.currency());
  }
}
