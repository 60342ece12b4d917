package dev.roundtrip.cli.status;

import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.cli.CommonOptions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code roundtrip status}. */
@Command(name = "status", description = "Say what is waiting, on what and for how long.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class StatusCommand implements Callable<Integer> {
  @Mixin CommonOptions common;

  @Override
  public Integer call() {
    Situation situation = Situation.ask(common.settings());
    if (common.json()) {
      common.printJson(situation);
    } else {
      new StatusLines(situation, SteadyClock.now()).print(common.out());
    }
    return situation.exitStatus();
  }
}
