package dev.roundtrip.order.http;

import dev.roundtrip.api.orders.EventSignal;
import dev.roundtrip.api.orders.EventView;
import dev.roundtrip.api.orders.LineItem;
import dev.roundtrip.api.orders.OrderMoney;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.OrderStep;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.StepStanding;
import dev.roundtrip.api.orders.Why;
import dev.roundtrip.avro.Refunded;
import dev.roundtrip.order.rules.AttentionRules;
import dev.roundtrip.order.rules.Balance;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.OrderStory.StepState;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.order.rules.TimelineEntry;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Standing;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts what the service knows of an order into the records that its routes give. */
public final class OrderViews {
  private OrderViews() {}

  public static OrderView of(OrderStory story) {
    Context context = story.context();
    Map<String, String> references = context.references();
    Failure cause = story.cause();
    Balance money = Balance.of(story);
    boolean awaits = story.awaitsBuyer();
    List<StepState> stuck = story.stuck();
    PartViews parts = new PartViews(story);
    return new OrderView(
        story.orderId(),
        of(story.status()),
        story.lines().stream().map(OrderViews::of).toList(),
        context.amount(),
        context.currency(),
        context.warehouse(),
        cause == null || cause.cancellation() ? null : cause.step(),
        cause == null ? null : cause.reason(),
        cause == null ? null : cause.code(),
        cause == null ? null : Why.failed(cause.step(), cause.reason(), cause.code()).inEnglish(),
        references.get(Context.RESERVATION_ID),
        references.get(Context.PAYMENT_ID),
        references.get(Context.SHIPMENT_ID),
        references.get(Context.REFUND_ID),
        references.get(Context.TRACKING_CODE),
        story.outstanding().stream().map(StepState::step).distinct().toList(),
        !stuck.isEmpty(),
        story.waitingOn().orElse(null),
        story.route().steps(),
        story.steps().stream().map(step -> of(story, step)).toList(),
        references,
        context.placedAt(),
        story.updatedAt(),
        story.status() == Status.PENDING ? context.holdExpiresAt() : null,
        story.erased(),
        story.cancelRefused(),
        awaits ? OrderView.BUYER : null,
        awaits ? context.payBy() : null,
        context.terms() == null ? null : PaymentTermsForm.viewOf(context.terms()),
        new OrderMoney(
            money.authorised(), money.charged(), money.refunded(), money.disputed(), money.due()),
        parts.parcels(),
        parts.changes(),
        parts.revision(),
        parts.unpacked(),
        stuck.stream().map(step -> of(story, step)).toList(),
        money.refundable(story));
  }

  static LineItem of(Line line) {
    return new LineItem(
        line.sku(), line.quantity(), line.goods() ? null : Boolean.FALSE, line.warehouse(), null);
  }

  static OrderStatus of(Status status) {
    return OrderStatus.valueOf(status.name());
  }

  static StepStanding of(Standing standing) {
    return StepStanding.valueOf(standing.name());
  }

  private static OrderStep of(OrderStory story, StepState step) {
    return new OrderStep(
        step.step(),
        of(step.standing()),
        step.trouble(),
        step.since(),
        step.partId(),
        AttentionRules.settled(story, step));
  }

  static Map<OrderStatus, Long> of(Map<Status, Long> counts) {
    Map<OrderStatus, Long> view = new EnumMap<>(OrderStatus.class);
    counts.forEach((status, count) -> view.put(of(status), count));
    return view;
  }

  /** {@code details} is their latest revision, if any event keeps a note there. */
  static List<EventView> eventsOf(OrderStory story, Optional<Details> details) {
    Balance money = Balance.of(story);
    return story.events().stream()
        .map(
            each ->
                of(
                    story.orderId(),
                    each.entry().withNoteFrom(details),
                    each.part(),
                    money.amountOf(story, each)))
        .toList();
  }

  private static EventView of(
      String orderId, TimelineEntry entry, @Nullable String part, @Nullable Long amount) {
    boolean refund = entry.is(Refunded.class);
    return new EventView(
        Event.id(orderId, entry.step(), entry.sequence()),
        entry.causeSequence() == 0
            ? null
            : Event.id(orderId, entry.causeStep(), entry.causeSequence()),
        entry.type(),
        entry.writer(),
        entry.sequence(),
        entry.time(),
        EventSignal.valueOf(entry.signal().name()),
        of(entry.standing()),
        entry.trouble(),
        entry.addressedTo(),
        entry.by(),
        refund ? null : entry.note(),
        part,
        amount,
        refund ? entry.note() : null);
  }
}
