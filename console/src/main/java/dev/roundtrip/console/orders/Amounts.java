package dev.roundtrip.console.orders;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.ChangeStatus;
import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.OrderStep;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.Why;
import dev.roundtrip.schemas.Route;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The sums that pages quote. After any change, an order's own amount is none of them. */
public final class Amounts {
  private Amounts() {}

  /** What can still be given back, by the rule that admits a refund. Format 1 gives back all. */
  public static long left(OrderView order) {
    return requireNonNullElse(order.refundable(), order.amount());
  }

  /** What is authorised or due. */
  static long uncharged(OrderView order) {
    return order.money().authorised() + order.money().due();
  }

  /** What a buyer who has paid nothing was asked for in the end. */
  static long asked(OrderView order) {
    return order.amount() - sum(order, change -> change.status() == ChangeStatus.DONE);
  }

  /**
   * What a whole cancellation gives back or gives up. A pending order may yet be charged, and the
   * changes that wait for the carrier are overtaken.
   */
  static long ofCancelling(OrderView order) {
    return order.status() == OrderStatus.PENDING && order.money().charged() == 0
        ? order.amount()
        : left(order) + sum(order, change -> !change.waitsFor().isEmpty());
  }

  /** Whether the rest of the order, and so its refund, is undone only after that step. */
  static boolean holdsUpOrder(OrderView order, OrderStep stuck) {
    return order.status() == OrderStatus.COMPENSATING
        && stuck.step().equals(Route.SHIPPING)
        && stuck.step().equals(order.waitingOn());
  }

  /** The changes that go on only once that step has done with its parcel. */
  static List<ChangeView> heldUpBy(OrderView order, OrderStep stuck) {
    return order.changes().stream()
        .filter(change -> stuck.step().equals(Route.SHIPPING) && stuck.part() != null)
        .filter(change -> change.waitsFor().contains(stuck.part()))
        .toList();
  }

  /** All the money that these steps stand in the way of: their own, and what waits for them. */
  static long behind(OrderView order, List<OrderStep> steps) {
    List<ChangeView> changes =
        steps.stream().flatMap(step -> heldUpBy(order, step).stream()).toList();
    return steps.stream().mapToLong(step -> atStake(order, step)).sum()
        + sum(order, changes::contains)
        + (steps.stream().anyMatch(step -> holdsUpOrder(order, step)) ? left(order) : 0);
  }

  /** The money that waits for a person. Only payment has any. */
  public static long atStake(OrderView order, OrderStep stuck) {
    if (!stuck.step().equals(Route.PAYMENT) || stuck.settled()) {
      return 0;
    }
    return change(order, stuck.part())
        .map(ChangeView::amount)
        .orElseGet(
            () ->
                isDispute(stuck)
                    ? order.money().disputed()
                    : order.money().charged() == 0 ? asked(order) : left(order));
  }

  static boolean isDispute(OrderStep stuck) {
    Why.Key why = Why.outstanding(stuck).key();
    return why == Why.Key.DISPUTED || why == Why.Key.DISPUTE_LOST;
  }

  static Optional<ChangeView> change(OrderView order, @Nullable String id) {
    return Optional.ofNullable(id).flatMap(order::change);
  }

  private static long sum(OrderView order, Predicate<ChangeView> wanted) {
    return order.changes().stream().filter(wanted).mapToLong(ChangeView::amount).sum();
  }
}
