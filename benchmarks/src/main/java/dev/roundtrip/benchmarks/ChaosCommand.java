package dev.roundtrip.benchmarks;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.benchmarks.books.Verdict;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.schemas.Route;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code benchmarks/run chaos}. */
@Command(
    name = "chaos",
    description = "Kill the services and the broker under load, and judge by the sandbox's ledger.")
final class ChaosCommand implements Callable<Integer> {
  /** About 84% would complete if nothing went wrong. */
  private static final int MIN_PERCENT_COMPLETED = 70;

  /** No process lives long enough to repay the optimising compiler. */
  private static final String SHORT_LIVED = "-XX:TieredStopAtLevel=1";

  /** What a run came to. {@code kills} is by server. */
  record Report(int orders, int seed, Map<String, Integer> kills, long seconds, Verdict books) {
    /** Why the run fails, if it does. */
    List<String> failures(int killsWanted) {
      List<String> failures = new ArrayList<>(books.examples());
      if (books.completed() * 100L < (long) orders * MIN_PERCENT_COMPLETED) {
        failures.add(
            "Under %d%% of the orders completed, so the run proves nothing."
                .formatted(MIN_PERCENT_COMPLETED));
      }
      if (killCount() < killsWanted) {
        failures.add("The run came to a standstill before its last kill.");
      }
      return failures;
    }

    int killCount() {
      return kills.values().stream().mapToInt(Integer::intValue).sum();
    }
  }

  @Mixin CommonOptions common = new CommonOptions();

  @Option(names = "--orders", paramLabel = "N", description = "Orders to place (${DEFAULT-VALUE}).")
  int orders = 100_000;

  @Option(names = "--kills", paramLabel = "N", description = "Kills in all (${DEFAULT-VALUE}).")
  int kills = 50;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Chooses the orders, the kills and the faults (${DEFAULT-VALUE}).")
  int seed = 1;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where the servers keep their data (benchmarks/target/runs).")
  @Nullable Path data;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Benchmarks.atLeast(1000, "--orders", orders);
    Benchmarks.atLeast(0, "--kills", kills);
    Settings settings = settings();
    if (settings.isSet("url")) {
      throw new BadInputException("chaos starts servers of its own. Leave out --url.");
    }
    Instant began = Instant.now();
    try (Rig rig = new Rig(data)) {
      common
          .err()
          .println(
              "Starting six servers. Their data and logs stay in "
                  + rig.folder()
                  + " if the run fails.");
      ChaosRun run =
          new ChaosRun(Deployment.start(rig, SHORT_LIVED, settings), orders, seed, common.err());
      Verdict verdict = run.run(kills);
      Report report =
          new Report(
              orders,
              seed,
              run.killed(),
              Duration.between(began, Instant.now()).toSeconds(),
              verdict);
      print(report, common.json() ? common.err() : common.out());
      if (common.json()) {
        common.printJson(report);
      }
      if (!report.failures(kills).isEmpty()) {
        return ExitStatus.FAULT_FOUND;
      }
      rig.discard();
      return ExitStatus.FINE;
    }
  }

  private Settings settings() {
    Settings settings =
        common.settings().orElse("order.max-pending", Integer.toString(ChaosRun.MAX_PENDING));
    for (String step : List.of(Route.PAYMENT, Route.SHIPPING)) {
      // Short enough for deadlines to pass during a run.
      settings = settings.orElse(step + ".timeout", "3s").orElse(step + ".deadline", "10s");
    }
    return settings;
  }

  private void print(Report report, PrintWriter out) {
    out.printf(
        Locale.ROOT,
        "%,d orders through %d kills in %d s, seed %d: %s%n",
        orders,
        report.killCount(),
        report.seconds(),
        seed,
        report.kills());
    TextTable table = new TextTable().alignRight(1).indent(2);
    report.books().outcomes().forEach(table::row);
    report.books().faults().forEach(table::row);
    table.print(out);
    List<String> failures = report.failures(kills);
    failures.forEach(out::println);
    out.println(
        failures.isEmpty()
            ? "Passed: no order was lost, charged twice, oversold or stuck."
            : "FAILED");
  }
}
