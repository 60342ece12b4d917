package dev.roundtrip.cli.orders;

import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.cli.CommonOptions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "retry", description = "Try again to undo the steps that need attention.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class RetryCommand implements Callable<Integer> {
  @Mixin Selection selection;
  @Mixin CommonOptions common;

  @Override
  public Integer call() {
    selection.filter.needsAttention |= selection.all;
    return new Action(common, "retry")
        .on(selection, OrderApi.RETRY, order -> !order.retryable().isEmpty());
  }
}
