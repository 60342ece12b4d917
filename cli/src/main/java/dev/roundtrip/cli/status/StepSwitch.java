package dev.roundtrip.cli.status;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Client;
import dev.roundtrip.api.NoSuchRouteException;
import dev.roundtrip.api.steps.StepApi;
import dev.roundtrip.api.steps.StepStatus;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code roundtrip pause} and {@code roundtrip resume}, each named as its route is. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public abstract class StepSwitch implements Runnable {
  /** {@code roundtrip pause}. */
  @Command(name = "pause", description = "Stop a step's new provider calls. Undoing goes on.")
  public static final class Pause extends StepSwitch {}

  /** {@code roundtrip resume}. */
  @Command(name = "resume", description = "Let a paused step call its provider again.")
  public static final class Resume extends StepSwitch {}

  @Parameters(paramLabel = "STEP", description = "payment, shipping or a step of your own.")
  String step;

  @Spec CommandSpec command;
  @Mixin CommonOptions common;

  @Override
  public void run() {
    StepStatus state =
        call(
            common,
            step,
            (command.name().equals("pause") ? StepApi.PAUSE : StepApi.RESUME).of(step));
    if (common.json()) {
      common.printJson(state);
    } else {
      common.out().println(Terminal.safe(StatusLines.describe(state, SteadyClock.now())));
    }
  }

  static <A> A call(CommonOptions common, String step, Call<A> call) {
    try {
      return Client.of(common.settings(), step).call(call);
    } catch (NoSuchRouteException e) {
      throw new BadInputException(
          "No step named %1$s calls a provider here. If it runs elsewhere, set services.%1$s."
              .formatted(step));
    }
  }
}
