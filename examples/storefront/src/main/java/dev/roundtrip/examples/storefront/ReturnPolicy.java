package dev.roundtrip.examples.storefront;

import dev.roundtrip.api.orders.ChangeKind;
import dev.roundtrip.api.orders.ChangeStatus;
import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.LineItem;
import dev.roundtrip.api.orders.OrderMoney;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.Units;
import java.util.List;
import java.util.stream.Stream;

/** What a buyer may send back, and what the shop gives for it. */
record ReturnPolicy(OrderView order) {
  /** The units that have left, and are not in a return already. */
  long returnable(Item item) {
    long left =
        order.status() == OrderStatus.DISPATCHED
            ? ordered(item) - changed(ChangeKind.CANCELLATION, item)
            : order.parcels().stream()
                .filter(OrderNews::hasLeft)
                .mapToLong(parcel -> item.unitsIn(parcel.lines()))
                .sum();
    return left - changed(ChangeKind.RETURN, item);
  }

  /**
   * The goods' share of what was paid, because prices may have changed since. It is never more than
   * what earlier refunds and returns have left.
   */
  long amountFor(List<Units> lines) {
    long worth = Stream.of(Item.values()).mapToLong(item -> item.price * item.unitsIn(lines)).sum();
    long whole = Stream.of(Item.values()).mapToLong(item -> item.price * ordered(item)).sum();
    OrderMoney money = order.money();
    long promised =
        standing()
            .filter(change -> change.status() != ChangeStatus.DONE)
            .mapToLong(ChangeView::amount)
            .sum();
    long unspent = money.charged() - money.refunded() - money.disputed() - promised;
    return Math.max(0, Math.min(order.amount() * worth / whole, unspent));
  }

  private long ordered(Item item) {
    return order.lines().stream()
        .filter(line -> line.sku().equals(item.sku))
        .mapToLong(LineItem::quantity)
        .sum();
  }

  private long changed(ChangeKind kind, Item item) {
    return standing()
        .filter(change -> change.kind() == kind)
        .mapToLong(change -> item.unitsIn(change.lines()))
        .sum();
  }

  private Stream<ChangeView> standing() {
    return order.changes().stream()
        .filter(
            change ->
                change.status() != ChangeStatus.FAILED
                    && change.status() != ChangeStatus.CANCELLED);
  }
}
