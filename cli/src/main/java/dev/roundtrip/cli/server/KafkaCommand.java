package dev.roundtrip.cli.server;

import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.cli.CommonOptions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code roundtrip kafka}. */
@Command(name = "kafka", description = "Run the embedded broker alone.")
public final class KafkaCommand implements Callable<Integer> {
  @Mixin CommonOptions common = new CommonOptions();
  @Mixin DataOption data = new DataOption();

  @Option(names = "--port", paramLabel = "N", description = "Kafka's port (${DEFAULT-VALUE}).")
  int port = 9092;

  @Override
  public Integer call() throws InterruptedException {
    DataFolder folder = DataFolder.claim(data.path);
    Foreground.logIn(data.path);
    EmbeddedBroker broker = folder.startBroker(port, "--port");
    common
        .out()
        .printf(
            "Kafka is ready at %s, with its data in %s. Ctrl-C stops it.%n",
            broker.address(), data.path);
    return Foreground.untilStopped(
        () -> {
          broker.close();
          folder.close();
        });
  }
}
