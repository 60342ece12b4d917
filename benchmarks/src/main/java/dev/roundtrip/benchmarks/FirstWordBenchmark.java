package dev.roundtrip.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.Client;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.benchmarks.load.Driver;
import dev.roundtrip.benchmarks.load.Load;
import dev.roundtrip.benchmarks.load.StreamRounds;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** {@code benchmarks/run first-word}. */
@Command(
    name = "first-word",
    description =
        "Measure how long after the model's first word a crowd of shoppers has it. It starts dev.")
final class FirstWordBenchmark extends Benchmark {
  private static final int SHOPPERS = 100;

  private @Nullable StreamRounds rounds;

  @Override
  List<Integer> usualConnections() {
    return List.of(SHOPPERS);
  }

  @Override
  void checkOptions() {
    if (common.settings().isSet("url") || !rates.isEmpty()) {
      throw new BadInputException(
          "first-word plays the model for a server of its own, in rounds. Leave out --url and --rate.");
    }
  }

  @Override
  Settings settingsFor(Settings given) {
    rounds = new StreamRounds();
    return given.with("qa.url", rounds.modelUrl()).with("qa.model", "benchmark");
  }

  @Override
  void run(Settings server, Driver driver, List<Load> loads) throws IOException {
    try (StreamRounds crowd = requireNonNull(rounds)) {
      URI qa = Client.addressOf(server, "qa");
      crowd.measure(qa, SHOPPERS, Duration.ofSeconds(warmup));
      for (Load load : loads) {
        StreamRounds.Run run = crowd.measure(qa, load.level(), Duration.ofSeconds(seconds));
        report(
            "first word",
            load,
            run.figures(),
            run.calls() == run.rounds()
                ? List.of()
                : List.of(
                    "%d different questions made %d model calls."
                        .formatted(run.rounds(), run.calls())));
      }
    }
  }
}
