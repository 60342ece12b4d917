package dev.roundtrip.cli.orders;

import dev.roundtrip.api.orders.Dispatch;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.base.BadInputException;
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

  @Mixin RevisionOption packed;
  @Mixin OwnLabel own;
  @Mixin CommonOptions common;

  @Override
  public Integer call() {
    Dispatch dispatch = new Dispatch(packed.revision, own.carrier, own.trackingCode);
    if (orderIds.size() > 1 && (packed.revision != null || own.trackingCode != null)) {
      throw new BadInputException(
          "A revision or a tracking code belongs to one order. Give one id.");
    }
    return new Action(common, "dispatch").on(orderIds, id -> OrderApi.DISPATCH.with(dispatch, id));
  }
}
