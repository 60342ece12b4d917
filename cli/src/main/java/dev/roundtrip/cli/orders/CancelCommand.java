package dev.roundtrip.cli.orders;

import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.cli.CommonOptions;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "cancel",
    description = "Cancel orders: void the label, undo the payment, release the stock.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CancelCommand implements Callable<Integer> {
  @Mixin Selection selection;
  @Mixin CommonOptions common;

  @Override
  public Integer call() {
    return new Action(common, "cancel")
        .judging(Action::verdictOnCancelling)
        .on(
            selection,
            OrderApi.CANCEL::of,
            order -> Set.of(OrderStatus.PENDING, OrderStatus.COMPLETED).contains(order.status()));
  }
}
