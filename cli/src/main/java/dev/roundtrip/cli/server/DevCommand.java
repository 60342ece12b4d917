package dev.roundtrip.cli.server;

import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.CommonOptions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code roundtrip dev}. */
@Command(name = "dev", description = "Run Kafka, every service and the sandbox on this machine.")
public final class DevCommand implements Callable<Integer> {
  @Mixin CommonOptions common = new CommonOptions();
  @Mixin DataOption data = new DataOption();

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
    Foreground.logIn(data.path);
    Dev dev = Dev.start(settings, data.path, port, kafkaPort);
    if (!empty) {
      dev.addSampleCatalog();
    }
    common
        .out()
        .printf(
            "Roundtrip is ready at %s, with Kafka at %s and its data in %s. Ctrl-C stops it.%n",
            dev.url(), dev.kafka(), data.path);
    common.out().printf("An example shop is at %s/shop.%n", dev.url());
    return Foreground.untilStopped(dev::close);
  }
}
