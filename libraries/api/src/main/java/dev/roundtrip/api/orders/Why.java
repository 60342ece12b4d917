package dev.roundtrip.api.orders;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Why an order or one of its steps stands where it does: a message's key, and its arguments. Each
 * reader puts it into its own words.
 *
 * @param ownReason an added step's word for its refusal
 * @param code the provider's code, or the SKU that was short
 */
public record Why(Key key, String step, @Nullable String ownReason, @Nullable String code) {
  static final String NO_STEP = "order";
  private static final Set<Key> REASONS = java.util.EnumSet.range(Key.OUT_OF_STOCK, Key.REFUSED);

  /** The messages. Those up to {@link #REFUSED} are spelt like the view's {@code reason}. */
  public enum Key {
    OUT_OF_STOCK,
    UNKNOWN_SKU,
    HOLD_EXPIRED,
    CANCELLED,
    TIMED_OUT,
    NOT_PAID,
    DECLINED,
    REFUSED,
    WAITING,
    AWAITING_BUYER,
    COMPLETED,
    DISPATCHED,
    IN_DOUBT,
    UNDOING,
    STUCK,
    UNDO_BY_HAND,
    CAPTURE_OVERDUE,
    DISPUTED,
    DISPUTE_LOST,
    REFUNDED_BY_HAND,
    EXCEEDS_BALANCE,
    SURPLUS,
    SHORT_ON_SHELF,
    SETTLED
  }

  public static Why failed(String step, String reason, @Nullable String code) {
    return REASONS.stream()
        .filter(key -> key.name().equals(reason))
        .findFirst()
        .map(key -> new Why(key, step, null, code))
        .orElseGet(() -> new Why(Key.REFUSED, step, reason, code));
  }

  /** What a step that is outstanding still has to do. */
  public static Why outstanding(OrderStep step) {
    if (step.settled()) {
      return new Why(Key.SETTLED, step.step(), null, null);
    }
    return switch (step.standing()) {
      case STUCK ->
          new Why(
              switch (String.valueOf(step.trouble())) {
                case "still_in_doubt" -> Key.IN_DOUBT;
                case "undo_by_hand" -> Key.UNDO_BY_HAND;
                case "capture_overdue" -> Key.CAPTURE_OVERDUE;
                case "disputed" -> Key.DISPUTED;
                case "dispute_lost" -> Key.DISPUTE_LOST;
                case "refunded_by_hand" -> Key.REFUNDED_BY_HAND;
                case "exceeds_balance" -> Key.EXCEEDS_BALANCE;
                case "surplus" -> Key.SURPLUS;
                case "short_on_shelf" -> Key.SHORT_ON_SHELF;
                default -> Key.STUCK;
              },
              step.step(),
              null,
              step.trouble());
      case IN_DOUBT -> new Why(Key.IN_DOUBT, step.step(), null, null);
      case WORKING, AWAITING, DONE, UNDOING, CLOSED ->
          new Why(Key.UNDOING, step.step(), null, null);
    };
  }

  /** As the view's {@code message} says it. */
  public String inEnglish() {
    String aside = code == null ? "" : " (" + code + ")";
    return switch (key) {
      case OUT_OF_STOCK -> "There is not enough of " + code + ".";
      case UNKNOWN_SKU -> "The warehouse has no SKU named " + code + ".";
      case HOLD_EXPIRED -> "The hold on the stock expired before the order was complete.";
      case CANCELLED -> "The order was cancelled.";
      case TIMED_OUT ->
          "The "
              + step
              + " step had no final answer by its deadline. Whatever took effect all the same is undone.";
      case NOT_PAID -> "The buyer did not pay in time.";
      case AWAITING_BUYER -> "The order is waiting for its buyer to pay.";
      case UNDO_BY_HAND ->
          "No provider took this payment, so a person has to refund it, and then settle it.";
      case CAPTURE_OVERDUE ->
          "The provider has not said whether the payment is captured. Roundtrip keeps asking.";
      case DISPUTED ->
          "The buyer has disputed the payment. Nothing is dispatched or refunded until the dispute ends.";
      case DISPUTE_LOST ->
          "The dispute was lost, and its money is gone. Settle it to let the order go on.";
      case REFUNDED_BY_HAND ->
          "Somebody made a refund at the provider meanwhile. Settle this one if that was the same money, or retry it to pay it as well.";
      case EXCEEDS_BALANCE ->
          "Less is left of the payment than this refund is for, so nothing was paid. Settle it.";
      case SURPLUS ->
          "Money came back after the order was undone, and is owed to the buyer. Refund it, or settle it.";
      case SHORT_ON_SHELF ->
          "The shelf has less than this order holds. Count it again, or cancel the lines.";
      case SETTLED ->
          "A person has settled the "
              + step
              + " step. It undoes nothing, and closes once its provider answers.";
      case DECLINED -> "The payment was declined" + aside + ".";
      case REFUSED ->
          (step.equals("shipping") ? "The carrier" : "The " + step + " step")
              + " refused the order"
              + aside
              + ".";
      case WAITING -> "The order is waiting for the " + step + " step.";
      case COMPLETED -> "The order is ready to dispatch.";
      case DISPATCHED -> "The order has left the warehouse.";
      case IN_DOUBT -> "The " + step + " step may have taken effect" + aside + ".";
      case UNDOING -> "The " + step + " step is being undone.";
      case STUCK -> "The " + step + " step could not be undone, and needs a person" + aside + ".";
    };
  }
}
