package dev.roundtrip.console.orders;

import dev.roundtrip.api.orders.ChangeStatus;
import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.OrderMoney;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.OrderStep;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.Why;
import dev.roundtrip.schemas.Route;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sums that pages quote. After any change, an order's own amount is none of them. */
public final class Amounts {
  private Amounts() {}

  /** What can still be given back: all that is paid or promised, less what is spoken for. */
  public static long left(OrderView order) {
    OrderMoney money = order.money();
    long open =
        sum(order, Set.of(ChangeStatus.ANNOUNCED, ChangeStatus.WORKING, ChangeStatus.STUCK));
    return Math.max(
        0, money.charged() + uncharged(order) - money.refunded() - money.disputed() - open);
  }

  /** What is authorised or due. */
  static long uncharged(OrderView order) {
    return order.money().authorised() + order.money().due();
  }

  /** What a buyer who has paid nothing was asked for in the end. */
  static long asked(OrderView order) {
    return order.amount() - sum(order, Set.of(ChangeStatus.DONE));
  }

  /** What a whole cancellation gives back or gives up. A pending order may yet be charged. */
  static long ofCancelling(OrderView order) {
    return order.status() == OrderStatus.PENDING && order.money().charged() == 0
        ? order.amount()
        : left(order);
  }

  /** The money that waits for a person. Only payment has any. */
  public static long atStake(OrderView order, OrderStep stuck) {
    if (!stuck.step().equals(Route.PAYMENT)) {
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

  private static long sum(OrderView order, Set<ChangeStatus> statuses) {
    return order.changes().stream()
        .filter(change -> statuses.contains(change.status()))
        .mapToLong(ChangeView::amount)
        .sum();
  }
}
