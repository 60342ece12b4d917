package dev.roundtrip.cli.orders;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.cli.Client;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.schemas.Route;
import java.util.List;
import java.util.Map;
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
      names = "--note",
      paramLabel = "TEXT",
      description = "What was done. It is kept for ever: leave out personal data.")
  String note = "";

  @Mixin CommonOptions common;

  @Override
  public Integer call() {
    return new Action(common, "settle")
        .on(
            List.of(orderId),
            Map.of(
                "step",
                step == null ? onlyStuckStep() : step,
                "reference",
                reference,
                "note",
                note));
  }

  private String onlyStuckStep() {
    JsonNode view =
        Client.of(common.settings(), Route.ORDER).get(Client.path("/orders/%s", orderId));
    List<String> stuck =
        new OrderView(view)
            .stuckSteps().stream().map(state -> state.path("step").asText()).toList();
    if (stuck.size() != 1) {
      throw new BadInputException(
          stuck.isEmpty()
              ? "No step of " + orderId + " needs attention, so there is nothing to settle."
              : "Give --step: " + String.join(" and ", stuck) + " need attention.");
    }
    return stuck.get(0);
  }
}
