package dev.roundtrip.api.orders;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.Doc;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An order as the routes give it. Steps and reasons are open sets, so they are text. */
@Doc("An order. It holds no personal data")
public record OrderView(
    String orderId,
    OrderStatus status,
    List<LineItem> lines,
    @Doc("In minor units") long amount,
    String currency,
    String warehouse,
    @Nullable String failedStep,
    @Doc(
            "OUT_OF_STOCK, UNKNOWN_SKU, DECLINED, REFUSED, TIMED_OUT, HOLD_EXPIRED, NOT_PAID, CANCELLED, or an added step's own")
        @Nullable String reason,
    @Doc("The provider's code, or the SKU that was short") @Nullable String code,
    @Doc("The reason, in English") @Nullable String message,
    @Nullable String reservationId,
    @Nullable String paymentId,
    @Nullable String shipmentId,
    @Nullable String refundId,
    @Nullable String trackingCode,
    @Doc("Steps in doubt or being undone") List<String> outstanding,
    @Doc("Whether only a person can go on") boolean needsAttention,
    @Doc("The step that holds it up") @Nullable String waitingOn,
    List<String> route,
    List<OrderStep> steps,
    @Doc("Each provider's ids, with those of added steps") Map<String, String> references,
    Instant placedAt,
    Instant updatedAt,
    @Nullable Instant holdExpiresAt,
    boolean erased,
    @Doc("Whether a cancellation came too late, because the parcel had left") boolean cancelRefused,
    @Doc("buyer, while it waits for payment") @Nullable String awaiting,
    @Doc("When that wait ends") @Nullable Instant payBy,
    @Doc("How it is paid. Absent if it is charged at checkout") @Nullable PaymentTerms payment,
    OrderMoney money,
    List<ParcelView> parcels,
    @Doc("Cancellations of lines, refunds, returns and new addresses") List<ChangeView> changes,
    @Doc("1 as placed. A cancellation of lines or a new address raises it") int revision,
    @Doc("The goods that are neither cancelled nor in a parcel, once the order is completed")
        List<Units> unpacked,
    @Doc("All that waits for a person, in the checkout or in a part") List<OrderStep> attention,
    @Doc("What is paid or promised, less all that has gone back, is disputed or is in a change")
        @Nullable Long refundable) {
  /** The one value of {@code awaiting}. */
  public static final String BUYER = "buyer";

  /** An order service of format 1 does not say where the money stands, and knows no parts. */
  public OrderView {
    money = requireNonNullElse(money, OrderMoney.NONE);
    parcels = requireNonNullElse(parcels, List.of());
    changes = requireNonNullElse(changes, List.of());
    unpacked = requireNonNullElse(unpacked, List.of());
    revision = Math.max(1, revision);
  }

  public Optional<ParcelView> parcel(String id) {
    return parcels.stream().filter(parcel -> parcel.id().equals(id)).reduce((first, last) -> last);
  }

  public Optional<ChangeView> change(String id) {
    return changes.stream().filter(change -> change.id().equals(id)).findFirst();
  }

  public PaymentTerms.Mode mode() {
    return payment == null || payment.mode() == null ? PaymentTerms.Mode.CHARGE : payment.mode();
  }

  /** Whether people move its money, so that a refund is theirs to make too. */
  public boolean paidWithoutProvider() {
    return mode() != PaymentTerms.Mode.CHARGE && mode() != PaymentTerms.Mode.BUYER;
  }

  /**
   * The stuck steps that a person can settle. Only the provider can end a capture, a dispute or a
   * doubt that is settled already, and only the shelf a shortage.
   */
  public List<OrderStep> settleable() {
    return except(
        stuck(),
        Why.Key.SETTLED,
        Why.Key.CAPTURE_OVERDUE,
        Why.Key.DISPUTED,
        Why.Key.SHORT_ON_SHELF);
  }

  /** The stuck steps that have a provider's call to try again. */
  public List<OrderStep> retryable() {
    return except(settleable(), Why.Key.UNDO_BY_HAND, Why.Key.DISPUTE_LOST, Why.Key.SURPLUS);
  }

  private static List<OrderStep> except(List<OrderStep> steps, Why.Key... troubles) {
    return steps.stream()
        .filter(step -> !List.of(troubles).contains(Why.outstanding(step).key()))
        .toList();
  }

  /** The quantities of all its lines together. */
  public long units() {
    return lines.stream().mapToLong(LineItem::quantity).sum();
  }

  /** The steps that only a person can move on. */
  public List<OrderStep> stuck() {
    // During an upgrade, an older instance's view has only the steps.
    return attention == null
        ? steps.stream().filter(step -> step.standing() == StepStanding.STUCK).toList()
        : attention;
  }

  /** The first cause of its failure, or else what it waits for. */
  public Why why() {
    if (reason != null) {
      return Why.failed(requireNonNullElse(failedStep, Why.NO_STEP), reason, code);
    }
    if (needsAttention && !stuck().isEmpty()) {
      return Why.outstanding(stuck().get(0));
    }
    if (waitingOn != null) {
      return new Why(
          awaiting == null ? Why.Key.WAITING : Why.Key.AWAITING_BUYER, waitingOn, null, null);
    }
    return new Why(
        status == OrderStatus.DISPATCHED ? Why.Key.DISPATCHED : Why.Key.COMPLETED,
        Why.NO_STEP,
        null,
        null);
  }
}
