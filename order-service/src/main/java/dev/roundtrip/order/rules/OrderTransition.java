package dev.roundtrip.order.rules;

import dev.roundtrip.avro.CaptureRequested;
import dev.roundtrip.avro.DetailsErased;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.OrderCancelled;
import dev.roundtrip.avro.OrderCompleted;
import dev.roundtrip.avro.OrderFailed;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.order.rules.OrderStory.Early;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** One event of the order service's own, in the making. */
final class OrderTransition {
  private final OrderStory story;
  private final Instant now;
  private Optional<TimelineEntry> after;
  private Context context;
  private Signal signal = Signal.NOTE;
  private @Nullable Failure cause;
  private @Nullable String addressedTo;
  private @Nullable String by;
  private @Nullable String note;

  OrderTransition(OrderStory story, Instant now) {
    this.story = story;
    this.now = now;
    this.after = story.latest();
    this.context = story.context();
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

  OrderTransition about(Part part, long amount) {
    context = story.context().forPart(part, amount);
    cause = null;
    return this;
  }

  OrderTransition by(String caller) {
    by = caller;
    return this;
  }

  OrderTransition note(String text) {
    note = text;
    return this;
  }

  OrderDecision emit(SpecificRecord body) {
    String causeId =
        after.map(entry -> Event.id(story.orderId(), entry.step(), entry.sequence())).orElse(null);
    Event event =
        new Event(
            story.orderId(),
            Route.ORDER,
            story.nextSequence(),
            causeId,
            now,
            body.getSchema().getName(),
            signal,
            context.part() == null ? standingAfter(body) : Standing.DONE,
            null,
            addressedTo,
            story.route(),
            body instanceof Dispatched ? null : cause,
            context,
            body);
    return new OrderDecision(
        story.evolve(new Early(TimelineEntry.of(event, by, note), event.cause(), context, null)),
        List.of(event),
        null);
  }

  private Standing standingAfter(SpecificRecord body) {
    if (body instanceof PaymentRecorded || body instanceof CaptureRequested) {
      return switch (story.status()) {
        case PENDING -> Standing.WORKING;
        case COMPLETED, DISPATCHED -> Standing.DONE;
        case COMPENSATING, FAILED, CANCELLED -> Standing.UNDOING;
      };
    }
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
