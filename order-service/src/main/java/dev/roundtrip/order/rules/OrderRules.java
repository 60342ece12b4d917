package dev.roundtrip.order.rules;

import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.CancelRequested;
import dev.roundtrip.avro.Confirmed;
import dev.roundtrip.avro.DetailsErased;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.OrderCancelled;
import dev.roundtrip.avro.OrderCompleted;
import dev.roundtrip.avro.OrderFailed;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.avro.RetryRequested;
import dev.roundtrip.avro.SettleRequested;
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
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * The order service reports, and tells no step what to do next. It is the one place that decides
 * between a cancellation and a dispatch. Every command is safe to repeat.
 */
public final class OrderRules {
  /** Keeps the details of the largest order within one record. */
  private static final int MAX_TEXTS = 500;

  private OrderRules() {}

  public static Decision place(
      Order order, Route route, String fingerprint, String by, Instant now) {
    Context context =
        new Context(order.amount(), order.currency(), order.warehouse(), now, null, Map.of());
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
    return new OrderTransition(blank, now)
        .by(by)
        .signal(Signal.DONE)
        .emit(new OrderPlaced(Line.toAvro(order.lines()), by))
        .revising(Details.asPlaced(order));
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
      return new OrderTransition(story, now).after(confirmed.get()).emit(new OrderCompleted());
    }
    // The cancellation came too late, so the order counts as dispatched.
    return confirmed
        .flatMap(held -> story.last(CancelRefused.class))
        .map(
            gone ->
                new OrderTransition(story, now).after(gone).emit(new Dispatched(Route.SHIPPING)))
        .orElseGet(() -> Decision.nothing(story));
  }

  public static Decision cancel(OrderStory story, String by, Instant now) {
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

  public static Decision dispatch(OrderStory story, String by, Instant now) {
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
    if (!story.stuckSteps().contains(step)) {
      String noted = noted(reference, note);
      return story
              .last(
                  entry ->
                      step.equals(entry.addressedTo())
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
    if (note.isEmpty()) {
      return settled;
    }
    Details before = story.erased() ? withNothingPersonal(story) : details.orElseThrow();
    if (before.texts().size() >= MAX_TEXTS) {
      return Decision.refuse(
          story, "This order has " + MAX_TEXTS + " notes already. Settle it without one.");
    }
    TimelineEntry entry = settled.story().last(TimelineEntry::keepsNote).orElseThrow();
    return settled.revising(before.withText(entry.sequence(), entry.noteName(), note));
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

  /** One event of the order service's own, in the making. */
  private static final class OrderTransition {
    private final OrderStory story;
    private final Instant now;
    private Optional<TimelineEntry> after;
    private Signal signal = Signal.NOTE;
    private @Nullable Failure cause;
    private @Nullable String addressedTo;
    private @Nullable String by;
    private @Nullable String note;

    OrderTransition(OrderStory story, Instant now) {
      this.story = story;
      this.now = now;
      this.after = story.last(entry -> true);
      this.cause = story.cause();
    }

    OrderTransition after(TimelineEntry entry) {
      after = Optional.of(entry);
      return this;
    }

    OrderTransition signal(Signal meaning) {
      signal = meaning;
      return this;
    }

    OrderTransition because(Failure failure) {
      cause = failure;
      return this;
    }

    OrderTransition to(String step) {
      addressedTo = step;
      return this;
    }

    /** Names the step's call for a person as the cause, so that the step acts on it only once. */
    OrderTransition answering(String step) {
      after = story.last(entry -> entry.step().equals(step));
      return to(step);
    }

    OrderTransition by(String caller) {
      by = caller;
      return this;
    }

    OrderTransition note(String text) {
      note = text;
      return this;
    }

    Decision emit(SpecificRecord body) {
      int sequence =
          story
                  .last(entry -> entry.step().equals(Route.ORDER))
                  .map(TimelineEntry::sequence)
                  .orElse(0)
              + 1;
      String causeId =
          after
              .map(entry -> Event.id(story.orderId(), entry.step(), entry.sequence()))
              .orElse(null);
      Event event =
          new Event(
              story.orderId(),
              Route.ORDER,
              sequence,
              causeId,
              now,
              body.getSchema().getName(),
              signal,
              standingAfter(body),
              null,
              addressedTo,
              story.route(),
              body instanceof Dispatched ? null : cause,
              story.context(),
              body);
      return new Decision(
          story.evolve(
              new Early(TimelineEntry.of(event, by, note), event.cause(), event.context())),
          List.of(event),
          null);
    }

    private static Standing standingAfter(SpecificRecord body) {
      if (body instanceof OrderPlaced) {
        return Standing.WORKING;
      }
      if (body instanceof OrderCompleted || body instanceof Dispatched) {
        return Standing.DONE;
      }
      return body instanceof OrderFailed
              || body instanceof OrderCancelled
              || body instanceof DetailsErased
          ? Standing.CLOSED
          : Standing.UNDOING;
    }
  }
}
