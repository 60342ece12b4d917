package dev.roundtrip.cli.server;

import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.runtime.serve.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code roundtrip serve}. */
@Command(name = "serve", description = "Run services against your own Kafka.")
public final class ServeCommand implements Callable<Integer> {
  @Mixin CommonOptions common = new CommonOptions();

  @Parameters(
      arity = "1..*",
      paramLabel = "SERVICE",
      completionCandidates = ServiceNames.class,
      description = "One or more of ${COMPLETION-CANDIDATES}, or a step with a steps.NAME.url.")
  List<String> names = new ArrayList<>();

  @Option(names = "--port", paramLabel = "N", description = "The HTTP port (${DEFAULT-VALUE}).")
  int port = 8080;

  @Override
  public Integer call() throws InterruptedException {
    Server.run(common.settings(), port, ServiceNames.named(names));
    return ExitStatus.FINE;
  }
}
