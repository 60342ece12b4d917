package dev.roundtrip.console.kafka;

import dev.roundtrip.audit.Audit;
import dev.roundtrip.audit.Scope;
import dev.roundtrip.audit.Summary;
import dev.roundtrip.audit.report.CsvReports;
import dev.roundtrip.audit.report.HtmlReport;
import dev.roundtrip.base.Period;
import dev.roundtrip.base.Settings;
import dev.roundtrip.base.SteadyClock;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one audit at a time in the background, and keeps the reports of the latest. */
public final class AuditRuns implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(AuditRuns.class);
  private static final Map<String, BiConsumer<Audit, OutputStream>> REPORTS =
      Map.of(
          "report.html",
          HtmlReport::write,
          "charges.csv",
          CsvReports::charges,
          "orders.csv",
          CsvReports::orders,
          "stock.csv",
          CsvReports::stock);

  /** An audit. With neither a summary nor a failure, it is still running. */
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
  private final Map<String, Path> files = new ConcurrentHashMap<>();
  private volatile @Nullable Run latest;

  public AuditRuns(Settings settings) {
    this.settings = settings;
  }

  public Optional<Run> latest() {
    return Optional.ofNullable(latest);
  }

  /** False if another is still running. */
  public synchronized boolean start(Period period, String by) {
    if (latest().filter(Run::running).isPresent()) {
      return false;
    }
    Run run = new Run(UUID.randomUUID().toString(), period, by, SteadyClock.now(), null, null);
    latest = run;
    removeFiles();
    auditor.execute(() -> latest = finish(run));
    return true;
  }

  /** Empty once another audit has replaced this one, so that nobody gets the wrong period. */
  public Optional<Path> report(String runId, String name) {
    return latest()
        .filter(run -> run.id().equals(runId) && run.summary() != null)
        .map(run -> files.get(name));
  }

  private Run finish(Run run) {
    try (Audit audit = Audit.run(settings, Scope.of(run.period()))) {
      for (var report : REPORTS.entrySet()) {
        Path file = Files.createTempFile("roundtrip-audit", report.getKey());
        files.put(report.getKey(), file);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
          report.getValue().accept(audit, out);
        }
      }
      return run.ended(audit.summary(), null);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      LOG.warn("An audit could not be finished", e);
      removeFiles();
      return run.ended(null, String.valueOf(e.getMessage()));
    }
  }

  private void removeFiles() {
    files.values().forEach(file -> file.toFile().delete());
    files.clear();
  }

  @Override
  public void close() {
    auditor.shutdownNow();
    removeFiles();
  }
}
