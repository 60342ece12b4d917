package dev.roundtrip.cli.orders;

import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.cli.CommonOptions;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "dispatch",
    description = "Record that parcels leave. Hand over only those accepted.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class DispatchCommand implements Callable<Integer> {
  @Parameters(paramLabel = "ID", arity = "1..*", description = "The orders' ids.")
  List<String> orderIds;

  @Mixin CommonOptions common;

  @Override
  public Integer call() {
    return new Action(common, "dispatch").on(orderIds, OrderApi.DISPATCH::of);
  }
}
