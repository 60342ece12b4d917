package dev.roundtrip.cli.server;

import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code roundtrip sandbox}. */
@Command(
    name = "sandbox",
    description = "Run the sandbox alone, speaking Stripe's, EasyPost's and OpenAI's protocols.")
public final class SandboxCommand implements Callable<Integer> {
  @Mixin CommonOptions common = new CommonOptions();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where its books are kept (${DEFAULT-VALUE}).")
  Path data = Path.of("roundtrip-data", "providers");

  @Option(names = "--port", paramLabel = "N", description = "The HTTP port (${DEFAULT-VALUE}).")
  int port = 8090;

  @Override
  public Integer call() throws InterruptedException {
    Settings settings = common.settings();
    try (DataFolder folder = DataFolder.claim(data)) {
      Foreground.logIn(data);
      try (Host host = Host.listen(settings, port)) {
        host.run(List.of(Sandbox.open(host, folder.resolve("sandbox"))));
        common
            .out()
            .printf(
                "The sandbox is ready at http://%s, with its books in %s. Ctrl-C stops it.%n",
                host.address(), data);
        return Foreground.untilStopped(host::close);
      }
    }
  }
}
