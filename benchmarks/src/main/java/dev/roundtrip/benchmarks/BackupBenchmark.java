package dev.roundtrip.benchmarks;

import dev.roundtrip.audit.Audit;
import dev.roundtrip.audit.Scope;
import dev.roundtrip.audit.Summary;
import dev.roundtrip.base.Period;
import dev.roundtrip.base.Settings;
import dev.roundtrip.benchmarks.books.Workload;
import dev.roundtrip.benchmarks.load.Driver;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code benchmarks/run backup}. */
@Command(
    name = "backup",
    description =
        "Place orders on dev, then time their backup and their restore on another broker.")
final class BackupBenchmark implements Callable<Integer> {
  private static final String HEAP = "-Xmx512m";

  /**
   * What {@code --json} prints.
   *
   * @param seconds of each command, from the start of its JVM
   * @param sameBooks whether the audit is balanced, and the same before and after
   */
  record Timings(int orders, Map<String, Double> seconds, long megabytes, boolean sameBooks) {}

  @Mixin CommonOptions common = new CommonOptions();

  @Option(names = "--orders", paramLabel = "N", description = "How many (${DEFAULT-VALUE}).")
  int orders = 1_000_000;

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "Partitions to restore onto (${DEFAULT-VALUE}).")
  int partitions = 1;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where the servers keep their data (benchmarks/target/runs).")
  @Nullable Path data;

  private final Map<String, Double> seconds = new LinkedHashMap<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Benchmarks.atLeast(1, "--orders", orders);
    Benchmarks.atLeast(1, "--partitions", partitions);
    try (RunServers rig = new RunServers(data)) {
      common.err().println("The data and the logs are in " + rig.folder());
      Path backup = rig.folder().resolve("backup");
      List<Object> before = sellAndBackUp(rig, backup);
      List<Object> after = restore(rig, backup);
      boolean same = before.equals(after) && after.contains(Summary.Verdict.BALANCED);
      print(new Timings(orders, seconds, megabytesOf(backup), same));
      if (!same) {
        return ExitStatus.FAULT_FOUND;
      }
      rig.discard();
      return ExitStatus.FINE;
    }
  }

  private List<Object> sellAndBackUp(RunServers rig, Path backup)
      throws IOException, InterruptedException {
    int port = rig.freePort();
    int kafkaPort = rig.freePort();
    Settings shop = reaching(kafkaPort).with("url", RunServers.url(port));
    ServerProcess dev = startDev(rig, "dev", shop, port, kafkaPort);
    dev.awaitReady();
    OrdersBenchmark.requireSandbox(shop);
    common.err().println("Placing " + Words.count(orders, "order"));
    try (Driver driver = new Driver(shop)) {
      Workload unused = OrdersBenchmark.fill(driver, orders);
    }
    List<Object> books = booksOf(shop);
    time("backup", () -> rig.start("backup", HEAP, shop, "backup", backup).awaitSuccess());
    time("backup again", () -> rig.start("again", HEAP, shop, "backup", backup).awaitSuccess());
    dev.terminate();
    return books;
  }

  private List<Object> restore(RunServers rig, Path backup)
      throws IOException, InterruptedException {
    int kafkaPort = rig.freePort();
    Settings shop = reaching(kafkaPort).with("topics.partitions", Integer.toString(partitions));
    Path folder = rig.folder().resolve("restored");
    ServerProcess kafka =
        rig.start("kafka", "", shop, "kafka", "--data", folder, "--port", kafkaPort);
    kafka.awaitReady();
    time("restore", () -> rig.start("restore", HEAP, shop, "restore", backup).awaitSuccess());
    List<Object> books = booksOf(shop);
    kafka.terminate();
    // The providers have lost nothing.
    Files.move(rig.folder().resolve("dev/sandbox"), folder.resolve("sandbox"));
    time(
        "first start",
        () -> startDev(rig, "restored", shop, rig.freePort(), kafkaPort).awaitReady());
    return books;
  }

  private Settings reaching(int kafkaPort) {
    return common.settings().with("kafka.bootstrap.servers", "127.0.0.1:" + kafkaPort);
  }

  private static ServerProcess startDev(
      RunServers rig, String name, Settings settings, int port, int kafkaPort) throws IOException {
    Path folder = rig.folder().resolve(name);
    return rig.start(
        name,
        "",
        settings,
        "dev",
        "--empty",
        "--data",
        folder,
        "--port",
        port,
        "--kafka-port",
        kafkaPort);
  }

  private interface Job {
    void run() throws IOException, InterruptedException;
  }

  private void time(String name, Job job) throws IOException, InterruptedException {
    long began = System.nanoTime();
    job.run();
    double took = (System.nanoTime() - began) / 1e9;
    seconds.put(name, took);
    common.err().println(name + ": " + Result.rounded("%.1f s", took));
  }

  private static List<Object> booksOf(Settings shop) {
    try (Audit audit = Audit.run(shop, Scope.of(Period.ALWAYS))) {
      Summary books = audit.summary();
      return List.of(
          books.verdict(), books.events(), books.statuses(), books.currencies(), books.stock());
    }
  }

  private static long megabytesOf(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.mapToLong(file -> file.toFile().length()).sum() >> 20;
    }
  }

  private void print(Timings timings) {
    if (common.json()) {
      common.printJson(timings);
      return;
    }
    TextTable table = new TextTable("Command", "Seconds").alignRight(1);
    timings.seconds().forEach((name, took) -> table.row(name, Result.rounded("%,.1f", took)));
    table.print(common.out());
    common
        .out()
        .printf(
            "%s take %s MB. The books are %s.%n",
            Words.count(timings.orders(), "order"),
            Words.number(timings.megabytes()),
            timings.sameBooks() ? "balanced, and the same after the restore" : "WRONG");
  }
}
