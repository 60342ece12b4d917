package dev.roundtrip.cli.orders;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderStep;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.Settlement;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.Words;
import dev.roundtrip.schemas.Route;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "settle", description = "Record what a person fixed at the provider.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SettleCommand implements Callable<Integer> {
  @Parameters(paramLabel = "ID", description = "The order's id.")
  String orderId;

  @Option(
      names = "--reference",
      required = true,
      paramLabel = "TEXT",
      description = "The refund's or transfer's id.")
  String reference;

  @Option(
      names = "--step",
      paramLabel = "STEP",
      description = "Which step, if several need attention.")
  @Nullable String step;

  @Option(
      names = "--part",
      paramLabel = "ID",
      description = "Which parcel or change, if several need attention. For a dispute, provider.")
  @Nullable String part;

  @Option(
      names = "--note",
      paramLabel = "TEXT",
      description = "What was done. It is erased with the order's details.")
  String note = "";

  @Mixin CommonOptions common;

  @Override
  public Integer call() {
    Settlement settlement =
        new Settlement(step == null ? onlyStuckStep() : step, reference, note, part);
    return new Action(common, "settle")
        .on(List.of(orderId), id -> OrderApi.SETTLE.with(settlement, id));
  }

  private String onlyStuckStep() {
    OrderView order = Client.of(common.settings(), Route.ORDER).call(OrderApi.READ.of(orderId));
    List<String> stuck =
        order.stuck().stream()
            .filter(each -> part == null || part.equals(each.part()))
            .map(OrderStep::step)
            .distinct()
            .toList();
    if (stuck.size() != 1) {
      throw new BadInputException(
          stuck.isEmpty()
              ? "No step of "
                  + orderId
                  + Words.aside(part)
                  + " needs attention, so there is nothing to settle."
              : "Give --step: " + String.join(" and ", stuck) + " need attention.");
    }
    return stuck.get(0);
  }
}
