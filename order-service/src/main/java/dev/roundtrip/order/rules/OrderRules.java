package dev.roundtrip.order.rules;

import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.CancelRequested;
import dev.roundtrip.avro.CaptureRequested;
import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.Confirmed;
import dev.roundtrip.avro.DetailsErased;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.OrderCancelled;
import dev.roundtrip.avro.OrderCompleted;
import dev.roundtrip.avro.OrderFailed;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.avro.RetryRequested;
import dev.roundtrip.avro.SettleRequested;
import dev.roundtrip.base.Texts;
import dev.roundtrip.order.rules.OrderStory.Early;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Terms;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The order service reports, and tells no step what to do next. It is the one place that decides
 * between a cancellation and a dispatch. Every command is safe to repeat.
 */
public final class OrderRules {
  /** Keeps the details of the largest order within one record. */
  private static final int MAX_TEXTS = 500;

  private OrderRules() {}

  /** Places an order in a shop that captures at checkout, unless the order says otherwise. */
  public static Decision place(
      Order order, Route route, String fingerprint, String by, Instant now) {
    return place(order, Terms.Capture.CHECKOUT, route, fingerprint, by, now);
  }

  public static Decision place(
      Order order, Terms.Capture usual, Route route, String fingerprint, String by, Instant now) {
    Context context =
        new Context(
            order.amount(),
            order.currency(),
            order.warehouse(),
            now,
            null,
            Map.of(),
            order.terms(usual));
    OrderStory blank =
        new OrderStory(
            order.orderId(),
            order.lines(),
            route,
            context,
            fingerprint,
            Status.PENDING,
            null,
            List.of(),
            List.of());
    Decision placed =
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
   * Whether an order with the story's fingerprint is that order. One that names no capture fits
   * any.
   */
  public static boolean sameCapture(OrderStory story, Order order) {
    Terms.Capture asked = order.payment() == null ? null : order.payment().capture();
    return asked == null
        || (asked == Terms.Capture.DISPATCH) == story.context().capturesAtDispatch();
  }

  /** Takes in a step's event, and reports the order's end if this is it. */
  public static Decision hear(OrderStory before, Event event, Instant now) {
    OrderStory story =
        before.evolve(
            new Early(TimelineEntry.of(event, null, null), event.cause(), event.context()));
    if (story.status().ended()) {
      return Decision.nothing(story);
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
        .flatMap(held -> story.last(CancelRefused.class))
        .map(
            gone ->
                story.uncaptured()
                    ? capture(story, Route.SHIPPING, now)
                    : new OrderTransition(story, now)
                        .after(laterOfCharge(story, gone))
                        .emit(new Dispatched(Route.SHIPPING)))
        .orElseGet(() -> Decision.nothing(story));
  }

  private static TimelineEntry laterOfCharge(OrderStory story, TimelineEntry other) {
    return story.last(entry -> entry.equals(other) || entry.is(Charged.class)).orElseThrow();
  }

  /** Asks once. Payment keeps trying until it knows. */
  private static Decision capture(OrderStory story, String by, Instant now) {
    return story.last(CaptureRequested.class).isPresent()
        ? Decision.nothing(story)
        : new OrderTransition(story, now).by(by).to(Route.PAYMENT).emit(new CaptureRequested(by));
  }

  public static Decision cancel(OrderStory story, String by, Instant now) {
    if (story.captureOpen() && story.cause() == null) {
      return Decision.refuse(
          story, "The order's payment is being captured, so it cannot be cancelled now.");
    }
    return switch (story.status()) {
      case PENDING, COMPLETED ->
          new OrderTransition(story, now)
              .by(by)
              .signal(Signal.GAVE_UP)
              .to(Route.SHIPPING)
              .because(Failure.of(Route.ORDER, Failure.CANCELLED))
              .emit(new CancelRequested(by));
      case DISPATCHED ->
          Decision.refuse(story, "The order has been dispatched, so it cannot be cancelled.");
      case COMPENSATING, FAILED, CANCELLED ->
          story.last(CancelRequested.class).isPresent()
              ? Decision.nothing(story)
              : Decision.refuse(story, "The order has already failed, and undoes itself.");
    };
  }

  /**
   * Nothing leaves unpaid: while {@link OrderStory#captureOpen}, it dispatches nothing and has to
   * be asked again.
   */
  public static Decision dispatch(OrderStory story, String by, Instant now) {
    if (story.captureOpen() || (story.status() == Status.COMPLETED && story.uncaptured())) {
      return capture(story, by, now);
    }
    return switch (story.status()) {
      case COMPLETED -> new OrderTransition(story, now).by(by).emit(new Dispatched(by));
      case DISPATCHED -> Decision.nothing(story);
      case PENDING, COMPENSATING, FAILED, CANCELLED ->
          Decision.refuse(
              story,
              "Only a completed order may be dispatched, and this one is "
                  + story.status()
                  + ". Keep the parcel.");
    };
  }

  /**
   * Tells payment that the shop has the money. It is taken whatever has become of the order,
   * because money that comes too late is owed. A reference that is more than an id may name the
   * payer, so it goes into the details, and the event has a stand-in.
   *
   * @param details their latest revision; only such a reference needs it
   */
  public static Decision recordPayment(
      OrderStory story, Optional<Details> details, String reference, String by, Instant now) {
    if (!story.context().mode().manual()) {
      return Decision.refuse(
          story,
          "This order is paid through the provider. Only one whose payment.mode is transfer or onDelivery takes a record.");
    }
    if (story.context().amount() == 0) {
      return Decision.refuse(story, "This order has nothing to pay.");
    }
    boolean plain = Context.isReference(reference);
    // The fingerprint is in no event, so nobody can try names against the stand-in.
    String logged = plain ? reference : "ref_" + Texts.digest(story.fingerprint() + reference);
    Optional<TimelineEntry> earlier = story.last(PaymentRecorded.class);
    if (earlier.isPresent()) {
      return logged.equals(earlier.get().withoutNote().note())
          ? Decision.nothing(story)
          : Decision.refuse(
              story,
              "This order's payment is already recorded, under another reference. Nothing was changed.");
    }
    Decision recorded =
        new OrderTransition(story, now)
            .by(by)
            .to(Route.PAYMENT)
            .note(noted(logged, plain ? "" : TimelineEntry.IN_DETAILS))
            .emit(new PaymentRecorded(by, logged));
    return plain ? recorded : keepingNote(story, recorded, details, reference);
  }

  /** Asks each stuck step to look, and try its undo again. */
  public static Decision retry(OrderStory story, String by, Instant now) {
    if (story.stuckSteps().isEmpty()) {
      boolean underWay =
          !story.outstanding().isEmpty() || story.last(RetryRequested.class).isPresent();
      return underWay
          ? Decision.nothing(story)
          : Decision.refuse(story, "No step of this order needs attention.");
    }
    List<Event> requests = new ArrayList<>();
    OrderStory asked = story;
    for (String step : story.stuckSteps()) {
      if (captureOverdue(story, step)) {
        continue;
      }
      Decision request =
          new OrderTransition(asked, now).by(by).answering(step).emit(new RetryRequested(by));
      requests.addAll(request.events());
      asked = request.story();
    }
    return new Decision(asked, requests, null);
  }

  /**
   * Tells a stuck step what a person did about it. The step decides. The note may name a customer,
   * so it goes into the details, and the event only says so.
   *
   * @param details their latest revision; only a settlement with a note needs it
   */
  public static Decision settle(
      OrderStory story,
      Optional<Details> details,
      String step,
      String reference,
      String note,
      String by,
      Instant now) {
    if (captureOverdue(story, step)) {
      return Decision.refuse(
          story,
          "Only the provider can end a capture, and Roundtrip keeps asking. Capture or cancel the payment there.");
    }
    if (!story.stuckSteps().contains(step)) {
      String noted = noted(reference, note);
      return story
              .last(
                  entry ->
                      entry.is(SettleRequested.class)
                          && step.equals(entry.addressedTo())
                          && noted.equals(entry.withNoteFrom(details).note()))
              .isPresent()
          ? Decision.nothing(story)
          : Decision.refuse(
              story,
              "That step of this order does not need attention, so there is nothing to settle.");
    }
    String standIn = note.isEmpty() ? "" : TimelineEntry.IN_DETAILS;
    Decision settled =
        new OrderTransition(story, now)
            .by(by)
            .answering(step)
            .note(noted(reference, standIn))
            .emit(new SettleRequested(by, reference, standIn));
    return note.isEmpty() ? settled : keepingNote(story, settled, details, note);
  }

  private static boolean captureOverdue(OrderStory story, String step) {
    return story.outstanding().stream()
        .anyMatch(
            each -> each.step().equals(step) && Standing.CAPTURE_OVERDUE.equals(each.trouble()));
  }

  private static Decision keepingNote(
      OrderStory story, Decision made, Optional<Details> details, String note) {
    Details before = story.erased() ? withNothingPersonal(story) : details.orElseThrow();
    if (before.texts().size() >= MAX_TEXTS) {
      return Decision.refuse(
          story, "This order has " + MAX_TEXTS + " notes already. Settle it without one.");
    }
    TimelineEntry entry = made.story().last(TimelineEntry::keepsNote).orElseThrow();
    return made.revising(before.withText(entry.sequence(), entry.noteName(), note));
  }

  private static String noted(String reference, String note) {
    return note.isEmpty() ? reference : reference + TimelineEntry.BEFORE_NOTE + note;
  }

  private static Details withNothingPersonal(OrderStory story) {
    Context context = story.context();
    return Details.asPlaced(
        new Order(
            story.orderId(),
            story.lines(),
            context.amount(),
            context.currency(),
            context.warehouse(),
            null,
            null,
            null,
            null));
  }

  public static Decision erase(OrderStory story, String by, Instant now) {
    if (story.erased()) {
      return Decision.nothing(story.withoutNotes());
    }
    return story.open()
        ? Decision.refuse(
            story,
            "The order is still under way. Erase it once it has ended and nothing is outstanding.")
        : new OrderTransition(story.withoutNotes(), now).by(by).emit(new DetailsErased(by));
  }
}
