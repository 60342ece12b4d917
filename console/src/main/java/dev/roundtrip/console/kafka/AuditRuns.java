package dev.roundtrip.console.kafka;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.roundtrip.audit.Audit;
import dev.roundtrip.audit.Disregards;
import dev.roundtrip.audit.Scope;
import dev.roundtrip.audit.Summary;
import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.audit.log.UnreadableLogException;
import dev.roundtrip.audit.report.CsvReports;
import dev.roundtrip.audit.report.HtmlReport;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Period;
import dev.roundtrip.base.Settings;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.console.remote.ServiceException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs audits in the background, one after another, and keeps the reports of the latest few. */
public final class AuditRuns implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(AuditRuns.class);
  private static final int MAX_RUNS = 10;
  private static final Map<String, BiConsumer<Audit, OutputStream>> REPORTS =
      Map.of(
          "report-en.html",
          (audit, out) -> HtmlReport.write(audit, "en", out),
          "report-ja.html",
          (audit, out) -> HtmlReport.write(audit, "ja", out),
          "charges.csv",
          CsvReports::charges,
          "orders.csv",
          CsvReports::orders,
          "stock.csv",
          CsvReports::stock);

  /** An audit. With neither a summary nor a failure, it is running or waits for its turn. */
  public record Run(
      String id,
      Period period,
      String by,
      Instant started,
      @Nullable Summary summary,
      @Nullable String failure) {
    public boolean running() {
      return summary == null && failure == null;
    }

    private Run ended(@Nullable Summary result, @Nullable String why) {
      return new Run(id, period, by, started, result, why);
    }
  }

  private final Settings settings;
  private final ExecutorService auditor =
      Executors.newSingleThreadExecutor(task -> new Thread(task, "console-audit"));

  /** Oldest first. */
  private final Map<String, Run> runs = new LinkedHashMap<>();

  private final Map<String, Map<String, Path>> reports = new HashMap<>();

  public AuditRuns(Settings settings) {
    this.settings = settings;
  }

  /** Newest first. */
  public synchronized List<Run> kept() {
    List<Run> all = new ArrayList<>(runs.values());
    Collections.reverse(all);
    return all;
  }

  /** Empty if too many are waiting for their turn. */
  public synchronized Optional<Run> start(Period period, String by) {
    if (runs.size() == MAX_RUNS) {
      Optional<Run> dropped = leastNeeded(List.copyOf(runs.values()));
      if (dropped.isEmpty()) {
        return Optional.empty();
      }
      runs.remove(dropped.get().id());
      removeFiles(dropped.get().id());
    }
    Run run = new Run(UUID.randomUUID().toString(), period, by, SteadyClock.now(), null, null);
    runs.put(run.id(), run);
    auditor.execute(() -> update(finish(run)));
    return Optional.of(run);
  }

  /** The oldest finished run of whoever has the most, so that nobody crowds out a colleague. */
  static Optional<Run> leastNeeded(List<Run> oldestFirst) {
    Map<String, Long> counts = oldestFirst.stream().collect(groupingBy(Run::by, counting()));
    long most = Collections.max(counts.values());
    return oldestFirst.stream()
        .filter(run -> !run.running() && counts.getOrDefault(run.by(), 0L) == most)
        .findFirst();
  }

  public synchronized Optional<Path> report(String runId, String name) {
    return Optional.ofNullable(runs.get(runId))
        .filter(run -> run.summary() != null)
        .map(run -> reports.getOrDefault(runId, Map.of()).get(name));
  }

  /** Has every later audit pass over an unreadable record. */
  public void disregard(Position position, String by) {
    try (Cluster cluster = new Cluster(settings)) {
      new Disregards(cluster).add(position.toString(), by);
    } catch (UnreadableLogException | BadInputException e) {
      throw ServiceException.noAnswer("kafka", String.valueOf(e.getMessage()));
    }
  }

  private Run finish(Run run) {
    try (Audit audit = Audit.run(settings, Scope.of(run.period()))) {
      for (var report : REPORTS.entrySet()) {
        try (OutputStream out =
            new BufferedOutputStream(Files.newOutputStream(newFile(run.id(), report.getKey())))) {
          report.getValue().accept(audit, out);
        }
      }
      return run.ended(audit.summary(), null);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      LOG.warn("An audit could not be finished", e);
      removeFiles(run.id());
      return run.ended(null, String.valueOf(e.getMessage()));
    }
  }

  private synchronized void update(Run run) {
    runs.replace(run.id(), run);
  }

  private synchronized Path newFile(String runId, String name) throws IOException {
    Path file = Files.createTempFile("roundtrip-audit", name);
    reports.computeIfAbsent(runId, id -> new HashMap<>()).put(name, file);
    return file;
  }

  private synchronized void removeFiles(String runId) {
    reports.getOrDefault(runId, Map.of()).values().forEach(file -> file.toFile().delete());
    reports.remove(runId);
  }

  @Override
  public synchronized void close() {
    auditor.shutdownNow();
    runs.keySet().forEach(this::removeFiles);
  }
}
