package dev.roundtrip.sandbox.local;

import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.runtime.step.Feed;
import java.util.function.Consumer;
import java.util.List;
import java.util.Optional;
import dev.roundtrip.sandbox.core.CarrierEvent;
import dev.roundtrip.sandbox.label.LabelFiles;
import static dev.roundtrip.schemas.Context.SHIPMENT_ID;
import static dev.roundtrip.schemas.Context.TRACKING_CODE;
import static java.util.Objects.requireNonNull;

import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.sandbox.core.Carrier;
import dev.roundtrip.sandbox.core.Faults;
import dev.roundtrip.sandbox.core.Operation;
import dev.roundtrip.sandbox.core.Shipment;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Order;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** The shipping step on the sandbox's carrier. A label costs one read and one write. */
public final class LocalShipping extends LocalStep {
  private final Carrier carrier;

  public LocalShipping(Carrier carrier, Faults faults) {
    super(faults);
    this.carrier = carrier;
  }

  @Override
  public CompletionStage<Outcome> prepare(Work work, Order order) {
    return order.hasGoods()
        ? new Outcome.Open(Map.of(SHIPMENT_ID, carrier.newId())).now()
        : new Outcome.Skipped().now();
  }

  @Override
  public CompletionStage<Outcome> execute(Work work, Order order) {
    Supplier<Outcome> buy = () -> bought(carrier.buy(prepared(work)));
    Supplier<Outcome> refuse = () -> bought(carrier.refuse(prepared(work)));
    String postalCode = requireNonNull(order.shippingAddress()).postalCode();
    return call(
        Operation.LABEL, postalCode.equals(Shipment.REFUSED_POSTAL_CODE) ? refuse : buy, refuse);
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
    return feed(Operation.SCANS, this::changesSince);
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

  @Override
  public CompletionStage<Outcome> compensate(Work work) {
    return undo(
        lookUp(work),
        () ->
            call(
                Operation.VOID,
                () -> outcome(carrier.voidLabel(prepared(work))),
                () -> new Outcome.Refused(Failure.REFUSED, "SHIPMENT.REFUND.FAILURE")));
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
        Map.of(SHIPMENT_ID, shipment.id(), TRACKING_CODE, shipment.trackingCode());
    return switch (shipment.status()) {
      case OPEN -> new Outcome.Open(Map.of(SHIPMENT_ID, shipment.id()));
      case REFUSED -> new Outcome.Refused(Failure.REFUSED, "SHIPMENT.POSTAGE.FAILURE");
      case BOUGHT -> new Outcome.Done(label);
      case VOIDED -> new Outcome.Undone(label);
      case SCANNED -> new Outcome.Irreversible(label);
    };
  }

  private static Shipment prepared(Work work) {
    return Shipment.open(work.reference(SHIPMENT_ID), work.orderId(), null);
  }
}
