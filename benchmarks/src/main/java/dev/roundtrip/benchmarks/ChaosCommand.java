package dev.roundtrip.benchmarks;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.audit.Audit;
import dev.roundtrip.audit.Scope;
import dev.roundtrip.audit.Summary;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Period;
import dev.roundtrip.base.Settings;
import dev.roundtrip.benchmarks.FaultSchedule.Fault;
import dev.roundtrip.benchmarks.books.Verdict;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.server.Applications;
import dev.roundtrip.schemas.Route;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code benchmarks/run chaos}. */
@Command(
    name = "chaos",
    description =
        "Put the services and the broker through faults under load, and judge by the ledger and an audit.")
final class ChaosCommand implements Callable<Integer> {
  /** About 83% would complete if nothing went wrong. */
  private static final int MIN_PERCENT_COMPLETED = 70;

  private static final int MAX_COMPARISONS = 3;
  private static final int INSTANCES = 2;
  private static final int USUAL_FAULTS = 100;

  /** No process lives long enough to repay the optimising compiler, or has a core to spare. */
  private static final String SHORT_LIVED =
      "-XX:TieredStopAtLevel=1 -XX:CICompilerCount=1 -XX:-UseParallelGC -XX:+UseSerialGC -XX:NewSize=160m -XX:-UsePerfData";

  /** What the audit of the events came to. */
  record Audited(Summary.Verdict verdict, long orders, List<String> findings) {
    private static final int MAX_FINDINGS = 10;

    static Audited of(Settings settings) {
      try (Audit audit = Audit.run(settings, Scope.of(Period.ALWAYS))) {
        Summary summary = audit.summary();
        return new Audited(
            summary.verdict(),
            summary.orders(),
            summary.findings().stream().limit(MAX_FINDINGS).map(Object::toString).toList());
      }
    }
  }

  /**
   * What a run came to. {@code faults} is by kind, and {@code kills} by service. {@code underived}
   * says where the services' state is not what the record gives.
   */
  record Report(
      int orders,
      int seed,
      Map<String, Integer> faults,
      Map<String, Integer> kills,
      long seconds,
      Verdict books,
      Audited audit,
      List<String> underived) {
    /** Why the run fails, if it does. */
    List<String> failures() {
      List<String> failures = new ArrayList<>(books.examples());
      if (books.completed() * 100L < (long) orders * MIN_PERCENT_COMPLETED) {
        failures.add(
            "Under %d%% of the orders completed, so the run proves nothing."
                .formatted(MIN_PERCENT_COMPLETED));
      }
      if (audit.verdict() != Summary.Verdict.BALANCED) {
        failures.add("The audit is " + audit.verdict() + ".");
        failures.addAll(audit.findings());
      }
      if (audit.orders() != orders) {
        failures.add("The audit found %d orders of %d.".formatted(audit.orders(), orders));
      }
      failures.addAll(underived);
      return failures;
    }
  }

  @Mixin CommonOptions common = new CommonOptions();

  @Option(names = "--orders", paramLabel = "N", description = "Orders to place (${DEFAULT-VALUE}).")
  int orders = 100_000;

  @Option(names = "--faults", paramLabel = "N", description = "Faults in all (100).")
  @Nullable Integer faults;

  @Option(
      names = "--kinds",
      paramLabel = "KIND",
      split = ",",
      description = "Some of ${COMPLETION-CANDIDATES} (all).")
  @Nullable Set<FaultKind> kinds;

  @Option(names = "--kills", paramLabel = "N", description = "Short for --faults N --kinds kill.")
  @Nullable Integer kills;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Chooses the orders and the faults (${DEFAULT-VALUE}).")
  int seed = 1;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where the servers keep their data (benchmarks/target/runs).")
  @Nullable Path data;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Benchmarks.atLeast(1000, "--orders", orders);
    if (kills != null && (faults != null || kinds != null)) {
      throw new BadInputException(
          "--kills N is short for --faults N --kinds kill. Give one or the other.");
    }
    int count = kills != null ? kills : requireNonNullElse(faults, USUAL_FAULTS);
    Benchmarks.atLeast(0, kills != null ? "--kills" : "--faults", count);
    Set<FaultKind> chosen =
        kills != null
            ? Set.of(FaultKind.KILL)
            : requireNonNullElse(kinds, EnumSet.allOf(FaultKind.class));
    Settings settings = settings();
    if (settings.isSet("url")) {
      throw new BadInputException("chaos starts servers of its own. Leave out --url.");
    }
    Instant began = Instant.now();
    try (RunServers rig = new RunServers(data)) {
      common
          .err()
          .println(
              "Starting ten servers. Their data and logs stay in "
                  + rig.folder()
                  + " if the run fails.");
      ServicesApart deployment =
          ServicesApart.start(
              rig, SHORT_LIVED, settings, INSTANCES, chosen.contains(FaultKind.CLOCK));
      ChaosRun run = new ChaosRun(rig, deployment, orders, seed, common.err());
      Verdict verdict = run.run(count, chosen);
      Audited audit = Audited.of(deployment.settings());
      Report report =
          new Report(
              orders,
              seed,
              counted(run.made().stream().map(fault -> fault.kind().toString())),
              counted(
                  run.made().stream()
                      .filter(fault -> fault.kind() == FaultKind.KILL)
                      .map(Fault::target)),
              Duration.between(began, Instant.now()).toSeconds(),
              verdict,
              audit,
              underived(deployment.settings(), rig.folder()));
      print(report, common.json() ? common.err() : common.out());
      if (common.json()) {
        common.printJson(report);
      }
      if (!report.failures().isEmpty()) {
        return ExitStatus.FAULT_FOUND;
      }
      rig.discard();
      return ExitStatus.FINE;
    }
  }

  /** Work that is still under way shows as a difference, so only what lasts counts. */
  private static List<String> underived(Settings settings, Path scratch) {
    List<String> differences = Applications.differences(settings, scratch);
    for (int look = 1; look < MAX_COMPARISONS && !differences.isEmpty(); look++) {
      differences = Applications.differences(settings, scratch);
    }
    return differences;
  }

  private static Map<String, Integer> counted(Stream<String> names) {
    Map<String, Integer> counts = new TreeMap<>();
    names.forEach(name -> counts.merge(name, 1, Integer::sum));
    return counts;
  }

  private Settings settings() {
    Settings settings =
        common
            .settings()
            .orElse("order.max-pending", Integer.toString(ChaosRun.MAX_PENDING))
            // A partition for each instance, so that no fault falls on one that is idle.
            .orElse("topics.partitions", Integer.toString(INSTANCES))
            .orElse("log.level", "warn");
    for (String step : List.of(Route.PAYMENT, Route.SHIPPING)) {
      // Short enough for deadlines to pass during a run.
      settings = settings.orElse(step + ".timeout", "3s").orElse(step + ".deadline", "20s");
      // With more at once, calls would time out in the queue of a sandbox that is short of CPU.
      settings = settings.orElse(step + ".concurrency", "128");
    }
    return settings;
  }

  private void print(Report report, PrintWriter out) {
    out.printf(
        Locale.ROOT,
        "%,d orders through %d faults in %d s, seed %d: %s%n",
        orders,
        report.faults().values().stream().mapToInt(Integer::intValue).sum(),
        report.seconds(),
        seed,
        report.faults());
    TextTable table = new TextTable().alignRight(1).indent(2);
    report.books().outcomes().forEach(table::row);
    report.books().faults().forEach(table::row);
    table.print(out);
    List<String> failures = report.failures();
    failures.forEach(out::println);
    out.println(
        failures.isEmpty()
            ? "Passed: no order was lost, charged twice, oversold or stuck, the audit balances, and the record gives the same state."
            : "FAILED");
  }
}
