package dev.roundtrip.order.rules;

import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.CancelRequested;
import dev.roundtrip.avro.CaptureRequested;
import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.Confirmed;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.OrderCancelled;
import dev.roundtrip.avro.OrderCompleted;
import dev.roundtrip.avro.OrderFailed;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.base.Texts;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Terms;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * The order service reports, and tells no step what to do next. It is the one place that decides
 * between a cancellation and a dispatch. Every command is safe to repeat.
 */
public final class OrderRules {
  static final String BEING_CAPTURED =
      "The order's payment is being captured, so it cannot be cancelled now.";

  private OrderRules() {}

  /**
   * Places an order in a shop that captures and labels at checkout, unless the order says
   * otherwise.
   */
  public static OrderDecision place(
      Order order, Route route, String fingerprint, String by, Instant now) {
    return place(order, Usual.AT_CHECKOUT, route, fingerprint, by, now);
  }

  public static OrderDecision place(
      Order order, Usual usual, Route route, String fingerprint, String by, Instant now) {
    Context context =
        new Context(
            order.amount(),
            order.currency(),
            order.warehouse(),
            now,
            null,
            Map.of(),
            order.terms(usual.capture()));
    OrderStory blank =
        OrderStory.blank(
            order.orderId(),
            order.lines(),
            route,
            usual.labelsAtPacking(order) ? context.labellingAtPacking() : context,
            fingerprint);
    OrderDecision placed =
        new OrderTransition(blank, now)
            .by(by)
            .signal(Signal.DONE)
            .emit(new OrderPlaced(Line.toAvro(order.lines()), by))
            .revising(Details.asPlaced(order));
    String reference = order.payment() == null ? null : order.payment().reference();
    return reference == null || order.amount() == 0
        ? placed
        : placed.then(
            recordPayment(
                placed.story(), Optional.of(Details.asPlaced(order)), reference, by, now));
  }

  /**
   * Whether an order with the story's fingerprint is that order. One that leaves its capture or its
   * labels to the settings fits any.
   */
  public static boolean sameTerms(OrderStory story, Order order) {
    Terms.Capture capture = order.payment() == null ? null : order.payment().capture();
    return (capture == null
            || (capture == Terms.Capture.DISPATCH) == story.context().capturesAtDispatch())
        && (order.shippingOrUsual().label() == null
            || Usual.AT_CHECKOUT.labelsAtPacking(order) == story.context().labelsAtPacking());
  }

  /** Whether an order is the story's in all that the events say of it. */
  public static boolean sameAsLogged(OrderStory story, Order order) {
    Context context = story.context();
    return story.lines().equals(order.lines())
        && context.amount() == order.amount()
        && context.currency().equals(order.currency())
        && context.warehouse().equals(order.warehouse());
  }

  /** Takes in a step's event, and reports the order's end if this is it. */
  public static OrderDecision hear(OrderStory before, Event event, Instant now) {
    return react(before.hear(event), now);
  }

  /** What follows by itself from all that has been heard. */
  static OrderDecision react(OrderStory story, Instant now) {
    OrderDecision checkout = concludeCheckout(story, now);
    return checkout.story().parts() == null
        ? checkout
        : checkout.then(Consequences.of(checkout.story(), now));
  }

  private static OrderDecision concludeCheckout(OrderStory story, Instant now) {
    if (story.status().ended()) {
      return OrderDecision.nothing(story);
    }
    Optional<TimelineEntry> released =
        story.last(
            entry -> entry.signal() == Signal.GAVE_UP && entry.step().equals(Route.INVENTORY));
    if (released.isPresent()) {
      boolean cancelled = story.cause() != null && story.cause().cancellation();
      return new OrderTransition(story, now)
          .after(released.get())
          .emit(cancelled ? new OrderCancelled() : new OrderFailed());
    }
    Optional<TimelineEntry> confirmed = story.last(Confirmed.class);
    if (confirmed.isPresent() && story.status() == Status.PENDING) {
      // Without goods no dispatch follows, and completion is the shop's leave to deliver.
      return story.uncaptured() && story.lines().stream().noneMatch(Line::goods)
          ? capture(story, Route.ORDER, now)
          : new OrderTransition(story, now)
              .after(laterOfCharge(story, confirmed.get()))
              .emit(new OrderCompleted());
    }
    // The cancellation came too late, so the order counts as dispatched.
    return confirmed
        .filter(held -> !story.divided())
        .flatMap(held -> story.last(CancelRefused.class))
        .map(
            gone ->
                story.uncaptured()
                    ? capture(story, Route.SHIPPING, now)
                    : new OrderTransition(story, now)
                        .after(laterOfCharge(story, gone))
                        .emit(new Dispatched(Route.SHIPPING)))
        .orElseGet(() -> OrderDecision.nothing(story));
  }

  private static TimelineEntry laterOfCharge(OrderStory story, TimelineEntry other) {
    return story.last(entry -> entry.equals(other) || entry.is(Charged.class)).orElseThrow();
  }

  /** Asks once. Payment keeps trying until it knows. */
  static OrderDecision capture(OrderStory story, String by, Instant now) {
    return story.last(CaptureRequested.class).isPresent()
        ? OrderDecision.nothing(story)
        : new OrderTransition(story, now).by(by).to(Route.PAYMENT).emit(new CaptureRequested(by));
  }

  public static OrderDecision cancel(OrderStory story, String by, Instant now) {
    if (story.captureOpen() && story.cause() == null) {
      return OrderDecision.refuse(story, BEING_CAPTURED);
    }
    if (story.status() == Status.COMPLETED
        && story.parts() != null
        && (story.cancelRefused() || story.parts().anyParcel(LabelState::gone))) {
      return OrderDecision.refuse(
          story,
          "A parcel has left, so the whole order cannot be cancelled. Cancel the lines that have not left.");
    }
    return switch (story.status()) {
      case PENDING, COMPLETED -> requestCancel(story, by, now);
      case DISPATCHED ->
          OrderDecision.refuse(story, "The order has been dispatched, so it cannot be cancelled.");
      case COMPENSATING, FAILED, CANCELLED ->
          story.last(CancelRequested.class).isPresent()
              ? OrderDecision.nothing(story)
              : OrderDecision.refuse(story, "The order has already failed, and undoes itself.");
    };
  }

  private static OrderDecision requestCancel(OrderStory story, String by, Instant now) {
    PartTransition next = new PartTransition(story, by, now);
    Consequences.failWaiting(next);
    next.add(
        new OrderTransition(next.story(), now)
            .by(by)
            .signal(Signal.GAVE_UP)
            .to(Route.SHIPPING)
            .because(Failure.of(Route.ORDER, Failure.CANCELLED))
            .emit(new CancelRequested(by)));
    return next.done();
  }

  /**
   * Tells payment that the shop has the money. It is taken whatever has become of the order,
   * because money that comes too late is owed. A reference that is more than an id may name the
   * payer, so it goes into the details, and the event has a stand-in.
   *
   * @param details their latest revision; only such a reference needs it
   */
  public static OrderDecision recordPayment(
      OrderStory story, Optional<Details> details, String reference, String by, Instant now) {
    if (!story.context().mode().manual()) {
      return OrderDecision.refuse(
          story,
          "This order is paid through the provider. Only one whose payment.mode is transfer or onDelivery takes a record.");
    }
    if (story.context().amount() == 0) {
      return OrderDecision.refuse(story, "This order has nothing to pay.");
    }
    boolean plain = Context.isReference(reference);
    // The fingerprint is in no event, so nobody can try names against the stand-in.
    String logged = plain ? reference : "ref_" + Texts.digest(story.fingerprint() + reference);
    Optional<TimelineEntry> earlier = story.last(PaymentRecorded.class);
    if (earlier.isPresent()) {
      return logged.equals(earlier.get().withoutNote().note())
          ? OrderDecision.nothing(story)
          : OrderDecision.refuse(
              story,
              "This order's payment is already recorded, under another reference. Nothing was changed.");
    }
    OrderDecision recorded =
        new OrderTransition(story, now)
            .by(by)
            .to(Route.PAYMENT)
            .note(plain ? logged : DetailsRules.kept(logged))
            .emit(new PaymentRecorded(by, logged));
    return plain ? recorded : DetailsRules.keepingNote(story, recorded, details, reference);
  }
}
