package dev.roundtrip.benchmarks;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.benchmarks.load.Driver;
import dev.roundtrip.benchmarks.load.Figures;
import dev.roundtrip.benchmarks.load.Load;
import dev.roundtrip.broker.EmbeddedBroker;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** {@code benchmarks/run floor}. */
@Command(
    name = "floor",
    description =
        "Measure Kafka alone: an order's transactions in a row, with no services and no work.")
final class FloorBenchmark extends Benchmark {
  private static final Load WARMUP = new Load(Load.Loop.CLOSED, 4);

  private @Nullable EmbeddedBroker broker;

  /** The ring does not linger, so with more in flight the services can beat it. */
  @Override
  List<Integer> usualConnections() {
    return List.of(1);
  }

  @Override
  void checkOptions() {
    if (common.settings().isSet("url") || partitions != null) {
      throw new BadInputException(
          "floor starts its own broker, with one partition. Leave out --url and --partitions.");
    }
  }

  /** The broker shares this JVM, as it shares the services' in {@code dev}. */
  @Override
  Settings start(RunServers rig, Settings given) throws IOException {
    broker = EmbeddedBroker.start(rig.folder().resolve("kafka"), 0);
    return given.with("kafka.bootstrap.servers", broker.address());
  }

  @Override
  void run(Settings server, Driver driver, List<Load> loads)
      throws IOException, InterruptedException {
    try (var unused = broker;
        TransactionRing ring = new TransactionRing(server)) {
      if (warmup > 0) {
        measure(driver, ring, WARMUP, warmup);
      }
      for (Load load : loads) {
        report("Kafka alone", load, measure(driver, ring, load, seconds), List.of());
      }
    }
  }

  private static Figures measure(Driver driver, TransactionRing ring, Load load, int seconds) {
    return driver
        .measure(
            List.of(),
            load,
            Duration.ofSeconds(seconds),
            (none, number) -> Future.fromCompletionStage(ring.pass(), Vertx.currentContext()))
        .figures();
  }
}
