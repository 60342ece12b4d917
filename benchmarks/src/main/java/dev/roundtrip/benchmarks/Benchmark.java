package dev.roundtrip.benchmarks;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.benchmarks.load.Driver;
import dev.roundtrip.benchmarks.load.Figures;
import dev.roundtrip.benchmarks.load.Load;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What every benchmark does: finds or starts a server, runs each load on it, and reports. */
abstract class Benchmark implements Callable<Integer> {
  @Mixin CommonOptions common = new CommonOptions();

  @Option(
      names = "--connections",
      split = ",",
      paramLabel = "N",
      description = "Closed loop: calls in flight, one run each.")
  List<Integer> connections = new ArrayList<>();

  @Option(
      names = "--rate",
      split = ",",
      paramLabel = "N",
      description = "Open loop: calls a second, one run each.")
  List<Integer> rates = new ArrayList<>();

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "Measured time of each run (${DEFAULT-VALUE}).")
  int seconds = 10;

  @Option(
      names = "--warmup",
      paramLabel = "N",
      description = "Seconds of load before the first run (${DEFAULT-VALUE}).")
  int warmup = 40;

  @Option(names = "--partitions", paramLabel = "N", description = "Partitions of each topic (1).")
  @Nullable Integer partitions;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where the servers keep their data (benchmarks/target/runs).")
  @Nullable Path data;

  private final List<Result> results = new ArrayList<>();
  private @Nullable RunServers started;

  /** The closed loops to run when no load is named. */
  abstract List<Integer> usualConnections();

  /** Refuses options that cannot be used, before anything is started. */
  void checkOptions() {}

  /** How many processes each service gets, or 0 for {@code dev}. */
  int instancesApart() {
    return 0;
  }

  /** The settings of the servers that it starts. */
  Settings settingsFor(Settings given) {
    return given;
  }

  /** Warms the server up, then {@linkplain #report reports} each run. */
  abstract void run(Settings server, Driver driver, List<Load> loads)
      throws IOException, InterruptedException;

  @Override
  public final Integer call() throws IOException, InterruptedException {
    Settings settings = common.settings();
    List<Load> loads = loads();
    Benchmarks.atLeast(1, "--seconds", seconds);
    Benchmarks.atLeast(0, "--warmup", warmup);
    checkOptions();
    if (settings.isSet("url")) {
      if (partitions != null || data != null || instancesApart() > 0) {
        throw new BadInputException(
            "--partitions, --data and --apart are for servers that the benchmark starts. Leave out --url.");
      }
      return measure(settings, loads);
    }
    try (RunServers rig = new RunServers(data)) {
      try {
        int status = measure(start(rig, settingsFor(settings)), loads);
        if (status == ExitStatus.FINE) {
          rig.discard();
        }
        return status;
      } finally {
        if (Files.exists(rig.folder())) {
          common.err().println("The data and the logs are in " + rig.folder());
        }
      }
    }
  }

  private List<Load> loads() {
    List<Integer> closed =
        connections.isEmpty() && rates.isEmpty() ? usualConnections() : connections;
    return Stream.concat(
            closed.stream()
                .map(
                    level ->
                        new Load(Load.Loop.CLOSED, Benchmarks.atLeast(1, "--connections", level))),
            rates.stream()
                .map(level -> new Load(Load.Loop.OPEN, Benchmarks.atLeast(1, "--rate", level))))
        .toList();
  }

  /** Returns how a client reaches what it started. */
  Settings start(RunServers rig, Settings given) throws IOException, InterruptedException {
    Settings settings =
        partitions == null ? given : given.with("topics.partitions", partitions.toString());
    long began = System.nanoTime();
    Settings server =
        instancesApart() > 0
            ? ServicesApart.start(rig, "", settings, instancesApart(), false).settings()
            : startDev(rig, settings);
    started = rig;
    common
        .err()
        .printf(
            Locale.ROOT,
            "Roundtrip was ready in %.1f s, and holds %d MB.%n",
            (System.nanoTime() - began) / 1e9,
            rig.residentMegabytes());
    return server;
  }

  private static Settings startDev(RunServers rig, Settings settings)
      throws IOException, InterruptedException {
    int port = rig.freePort();
    rig.start(
            "dev",
            "",
            settings,
            "dev",
            "--empty",
            "--data",
            rig.folder().resolve("dev"),
            "--port",
            port,
            "--kafka-port",
            rig.freePort())
        .awaitReady();
    return settings.with("url", RunServers.url(port));
  }

  private int measure(Settings server, List<Load> loads) throws IOException, InterruptedException {
    try (Driver driver = new Driver(server)) {
      run(server, driver, loads);
    }
    Result.print(results, common.json() ? common.err() : common.out());
    if (common.json()) {
      common.printJson(results);
    }
    return results.stream().allMatch(Result::sound) ? ExitStatus.FINE : ExitStatus.FAULT_FOUND;
  }

  final void report(String series, Load load, Figures figures, List<String> findings)
      throws IOException {
    results.add(
        new Result(
            series, load, figures, started == null ? null : started.residentMegabytes(), findings));
    common.err().printf(Locale.ROOT, "%s, %s: %,.0f a second%n", series, load, figures.perSecond());
  }
}
