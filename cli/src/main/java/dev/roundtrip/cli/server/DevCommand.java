package dev.roundtrip.cli.server;

import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.runtime.Logs;
import dev.roundtrip.runtime.Settings;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code roundtrip dev}. */
@Command(name = "dev", description = "Run Kafka, every service and the sandbox on this machine.")
public final class DevCommand implements Callable<Integer> {
  @Mixin CommonOptions common = new CommonOptions();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where data is kept (${DEFAULT-VALUE}).")
  Path data = Path.of("roundtrip-data");

  @Option(names = "--port", paramLabel = "N", description = "The HTTP port (${DEFAULT-VALUE}).")
  int port = 8080;

  @Option(
      names = "--kafka-port",
      paramLabel = "N",
      description = "Kafka's port (${DEFAULT-VALUE}).")
  int kafkaPort = 9092;

  @Option(names = "--empty", description = "Leave out the sample products.")
  boolean empty;

  @Override
  public Integer call() throws InterruptedException {
    Settings settings = common.settings();
    Logs.keepIn(data.resolve("roundtrip.log"));
    Dev dev = Dev.start(settings, data, port, kafkaPort);
    if (!empty) {
      dev.addSampleCatalog();
    }
    common
        .out()
        .printf(
            "Roundtrip is ready at %s, with Kafka at %s and its data in %s. Ctrl-C stops it.%n",
            dev.url(), dev.kafka(), data);
    return Foreground.untilStopped(dev::close);
  }
}
