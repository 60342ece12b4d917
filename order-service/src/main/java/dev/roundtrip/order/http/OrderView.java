package dev.roundtrip.order.http;

import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.OrderStory.StepState;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Route;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An order as the routes give it. It holds no personal data. */
public record OrderView(
    String orderId,
    Status status,
    List<LineView> lines,
    long amount,
    String currency,
    String warehouse,
    @Nullable String failedStep,
    @Nullable String reason,
    @Nullable String code,
    @Nullable String message,
    @Nullable String reservationId,
    @Nullable String paymentId,
    @Nullable String shipmentId,
    @Nullable String refundId,
    @Nullable String trackingCode,
    List<String> outstanding,
    boolean needsAttention,
    @Nullable String waitingOn,
    List<String> route,
    List<StepState> steps,
    Map<String, String> references,
    Instant placedAt,
    Instant updatedAt,
    @Nullable Instant holdExpiresAt,
    boolean erased,
    boolean cancelRefused) {

  /** {@code goods} shows only when it is false. */
  public record LineView(String sku, long quantity, @Nullable Boolean goods) {}

  public static OrderView of(OrderStory story) {
    Context context = story.context();
    Map<String, String> references = context.references();
    Failure cause = story.cause();
    return new OrderView(
        story.orderId(),
        story.status(),
        story.lines().stream()
            .map(
                line ->
                    new LineView(line.sku(), line.quantity(), line.goods() ? null : Boolean.FALSE))
            .toList(),
        context.amount(),
        context.currency(),
        context.warehouse(),
        cause == null || cause.cancellation() ? null : cause.step(),
        cause == null ? null : cause.reason(),
        cause == null ? null : cause.code(),
        cause == null ? null : explain(cause),
        references.get(Context.RESERVATION_ID),
        references.get(Context.PAYMENT_ID),
        references.get(Context.SHIPMENT_ID),
        references.get(Context.REFUND_ID),
        references.get(Context.TRACKING_CODE),
        story.outstanding().stream().map(StepState::step).toList(),
        !story.stuckSteps().isEmpty(),
        story.waitingOn().orElse(null),
        story.route().steps(),
        story.steps(),
        references,
        context.placedAt(),
        story.updatedAt(),
        story.status() == Status.PENDING ? context.holdExpiresAt() : null,
        story.erased(),
        story.cancelRefused());
  }

  private static String explain(Failure cause) {
    String code = cause.code() == null ? "" : " (" + cause.code() + ")";
    return switch (cause.reason()) {
      case Failure.OUT_OF_STOCK -> "There is not enough of " + cause.code() + ".";
      case Failure.UNKNOWN_SKU -> "The warehouse has no SKU named " + cause.code() + ".";
      case Failure.DECLINED -> "The payment was declined" + code + ".";
      case Failure.TIMED_OUT ->
          "The "
              + cause.step()
              + " step had no final answer by its deadline. Whatever took effect all the same is undone.";
      case Failure.HOLD_EXPIRED -> "The hold on the stock expired before the order was complete.";
      case Failure.CANCELLED -> "The order was cancelled.";
      default ->
          (cause.step().equals(Route.SHIPPING) ? "The carrier" : "The " + cause.step() + " step")
              + " refused the order"
              + code
              + ".";
    };
  }
}
