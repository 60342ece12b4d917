package dev.roundtrip.runtime.serve;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** One service's {@code main}: {@code roundtrip serve} without the other services' code. */
@Command(name = "service", description = "Run this service against your Kafka.")
public final class ServiceMain implements Callable<Integer> {
  @Mixin SettingsOptions options = new SettingsOptions();

  @Option(names = "--port", paramLabel = "N", description = "The HTTP port (${DEFAULT-VALUE}).")
  int port = 8080;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private final Function<Host, Service> maker;

  private ServiceMain(Function<Host, Service> maker) {
    this.maker = maker;
  }

  /** Runs the service until the process is stopped. A step that a shop adds starts this way too. */
  public static void run(String[] arguments, Function<Host, Service> maker) {
    Locale.setDefault(Locale.ROOT);
    System.exit(new CommandLine(new ServiceMain(maker)).setExpandAtFiles(false).execute(arguments));
  }

  @Override
  public Integer call() throws InterruptedException {
    try {
      Server.run(options.settings(), port, List.of(maker));
      return ExitCode.OK;
    } catch (BadInputException e) {
      System.err.println(e.getMessage());
      return ExitCode.USAGE;
    }
  }
}
