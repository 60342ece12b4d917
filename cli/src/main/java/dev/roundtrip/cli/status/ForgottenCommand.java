package dev.roundtrip.cli.status;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.steps.ForgottenList;
import dev.roundtrip.api.steps.StepApi;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code roundtrip forgotten}. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
@Command(
    name = "forgotten",
    description = "List the charges or labels that a restore has forgotten.")
public final class ForgottenCommand implements Runnable {
  @Parameters(paramLabel = "STEP", description = "payment or shipping.")
  String step;

  @Option(
      names = "--settle",
      paramLabel = "ORDER",
      description = "Say that you have dealt with this order's, at the provider or with the buyer.")
  @Nullable String settled;

  @Mixin CommonOptions common;

  @Override
  public void run() {
    ForgottenList list =
        StepSwitch.call(
            common,
            step,
            settled == null
                ? StepApi.FORGOTTEN.of(step)
                : StepApi.SETTLE_FORGOTTEN.of(step, settled));
    if (common.json()) {
      common.printJson(list);
      return;
    }
    TextTable table = new TextTable();
    for (ForgottenList.Effect effect : list.effects()) {
      table.row(
          effect.orderId(),
          effect.reference(),
          effect.amount() == null || effect.currency() == null
              ? requireNonNullElse(effect.part(), "")
              : Words.money(Map.of(effect.currency(), effect.amount())));
    }
    table.print(common.out());
    common
        .out()
        .println(
            Words.number(list.total()) + (settled == null ? " without an order." : " settled."));
  }
}
