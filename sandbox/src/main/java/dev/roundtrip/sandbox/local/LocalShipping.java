package dev.roundtrip.sandbox.local;

import static dev.roundtrip.schemas.Context.SHIPMENT_ID;
import static dev.roundtrip.schemas.Context.TRACKING_CODE;
import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.sandbox.core.Carrier;
import dev.roundtrip.sandbox.core.CarrierEvent;
import dev.roundtrip.sandbox.core.FaultTarget;
import dev.roundtrip.sandbox.core.Faults;
import dev.roundtrip.sandbox.core.Rate;
import dev.roundtrip.sandbox.core.Shipment;
import dev.roundtrip.sandbox.label.LabelFiles;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Part;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The shipping step on the sandbox's carrier. A label costs one read and one write. */
public final class LocalShipping extends LocalStep {
  private final Carrier carrier;

  public LocalShipping(Carrier carrier, Faults faults) {
    super(faults);
    this.carrier = carrier;
  }

  @Override
  public boolean skips(Work work, Order order) {
    return !order.hasGoods();
  }

  @Override
  public CompletionStage<Outcome> prepare(Work work, Order order) {
    if (skips(work, order)) {
      return new Outcome.Skipped().now();
    }
    if (rateFor(order).isEmpty()) {
      return refused("service_not_offered").now();
    }
    if (postalCode(order).equals(Shipment.CUSTOMS_POSTAL_CODE) && !order.declaresAllGoods()) {
      return refused("SHIPMENT.CUSTOMS_INFO.REQUIRED").now();
    }
    return new Outcome.Open(Map.of(SHIPMENT_ID, carrier.newId())).now();
  }

  @Override
  public CompletionStage<Outcome> execute(Work work, Order order) {
    Shipment open =
        Shipment.open(work.reference(SHIPMENT_ID), work.orderId(), booking(work, order));
    Supplier<Outcome> buy = () -> bought(carrier.buy(open));
    Supplier<Outcome> refuse = () -> bought(carrier.refuse(open));
    return call(
        FaultTarget.LABEL,
        postalCode(order).equals(Shipment.REFUSED_POSTAL_CODE) ? refuse : buy,
        refuse);
  }

  private Shipment.@Nullable Booking booking(Work work, Order order) {
    if (work.part().isEmpty() && order.shipping() == null) {
      return null;
    }
    return new Shipment.Booking(
        carrier.now(),
        work.part().map(Part::id).orElse(null),
        rateFor(order).orElseThrow(),
        work.isReturn(),
        order.declaresAllGoods() ? order.shippingOrUsual().customs().size() : 0);
  }

  private static Optional<Rate> rateFor(Order order) {
    String chosen = order.shippingOrUsual().service();
    return chosen == null ? Optional.of(Rate.GROUND) : Rate.cheapest(chosen);
  }

  private static String postalCode(Order order) {
    return requireNonNull(order.shippingAddress()).postalCode();
  }

  @Override
  public CompletionStage<Outcome> review(Work work) {
    return look(
        () -> {
          Shipment shipment = current(work);
          Shipment.Scan scan = shipment.lastScan();
          return scan == null
              ? outcome(shipment)
              : new Outcome.Found(Facts.ofScan(scan.status().spelling()));
        });
  }

  @Override
  public CompletionStage<Outcome> lookUp(Work work) {
    return look(() -> outcome(current(work)));
  }

  @Override
  public CompletionStage<Outcome> lookUpWithLabel(
      Work work, LabelFormat format, Consumer<byte[]> file) {
    return lookUp(work)
        // Drawing takes too long for the thread that makes all of the step's calls.
        .thenApplyAsync(
            found -> {
              if (found.stands()) {
                file.accept(LabelFiles.of(current(work), format));
              }
              return found;
            });
  }

  @Override
  public CompletionStage<Outcome> findOrder(String shipmentId, Consumer<String> orderId) {
    return whose(() -> carrier.find(shipmentId).map(Shipment::orderId), orderId);
  }

  @Override
  public Optional<Feed> feed() {
    return feed(FaultTarget.SCANS, this::changesSince);
  }

  @Override
  public Optional<Listing> listing() {
    return listing(
        FaultTarget.SCANS,
        before ->
            carrier.shipmentsBefore(before).filter(Shipment::hasLabel).map(LocalShipping::effectOf),
        List.of(
            before ->
                carrier
                    .voidsBefore(before)
                    .flatMap(
                        asked ->
                            carrier.find(asked.shipmentId()).stream()
                                .filter(label -> label.status() == Shipment.Status.VOIDED)
                                .map(
                                    label ->
                                        new Listing.Change(
                                            label.orderId(), label.id(), asked.id(), 0)))));
  }

  private static Listing.Effect effectOf(Shipment label) {
    return new Listing.Effect(
        label.orderId(),
        label.id(),
        outcome(label).references(),
        label.status() == Shipment.Status.VOIDED ? Listing.State.UNDONE : Listing.State.STANDS,
        0,
        null,
        label.booked().part(),
        label.booked().isReturn());
  }

  private Feed.Page changesSince(String cursor) {
    List<CarrierEvent> events = carrier.eventsAfter(cursor).limit(MAX_EVENTS_A_PAGE).toList();
    return new Feed.Page(
        events.stream()
            .filter(event -> event.isScan() || event.isRejection())
            .map(event -> event.shipment().orderId())
            .toList(),
        events.isEmpty() ? cursor : events.get(events.size() - 1).id());
  }

  private Shipment current(Work work) {
    return carrier.find(work.reference(SHIPMENT_ID)).orElseGet(() -> prepared(work));
  }

  /** Looks before it voids, as the real adapter does, so that the same faults stop both. */
  @Override
  public CompletionStage<Outcome> compensate(Work work) {
    return lookUp(work)
        .thenCompose(
            found -> {
              if (found instanceof Outcome.Refused || found instanceof Outcome.Open) {
                return new Outcome.Undone(Map.of()).now();
              }
              return found instanceof Outcome.Done
                  ? call(
                      FaultTarget.VOID,
                      () -> outcome(carrier.voidLabel(prepared(work))),
                      () -> refused("SHIPMENT.REFUND.FAILURE"))
                  : found.now();
            });
  }

  /** A label counts as bought even if its parcel has left since. */
  private static Outcome bought(Shipment shipment) {
    Outcome outcome = outcome(shipment);
    return outcome instanceof Outcome.Irreversible
        ? new Outcome.Done(outcome.references())
        : outcome;
  }

  private static Outcome outcome(Shipment shipment) {
    Map<String, String> label =
        shipment.booking() == null
            ? Map.of(SHIPMENT_ID, shipment.id(), TRACKING_CODE, shipment.trackingCode())
            : Map.of(
                SHIPMENT_ID,
                shipment.id(),
                TRACKING_CODE,
                shipment.trackingCode(),
                Context.CARRIER,
                shipment.booking().rate().carrier());
    return switch (shipment.status()) {
      case OPEN -> new Outcome.Open(Map.of(SHIPMENT_ID, shipment.id()));
      case REFUSED -> refused("SHIPMENT.POSTAGE.FAILURE");
      case BOUGHT -> new Outcome.Done(label);
      case VOIDED -> new Outcome.Undone(label);
      case SCANNED -> new Outcome.Irreversible(label);
    };
  }

  private static Shipment prepared(Work work) {
    return Shipment.open(work.reference(SHIPMENT_ID), work.orderId(), null);
  }
}
