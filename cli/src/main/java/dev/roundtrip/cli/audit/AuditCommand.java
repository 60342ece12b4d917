package dev.roundtrip.cli.audit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.audit.Audit;
import dev.roundtrip.audit.Scope;
import dev.roundtrip.audit.Summary;
import dev.roundtrip.audit.log.Archive;
import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.log.ScanProgress;
import dev.roundtrip.audit.provider.ProviderFile;
import dev.roundtrip.audit.report.CsvReports;
import dev.roundtrip.audit.report.HtmlReport;
import dev.roundtrip.audit.words.Phrase;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Period;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.FileOptions;
import dev.roundtrip.cli.ProgressBar;
import dev.roundtrip.cli.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code roundtrip audit}. */
@Command(
    name = "audit",
    description = "Replay the events, and check that money and stock balance.",
    sortOptions = false,
    subcommands = {ExportCommand.class, DisregardCommand.class})
public final class AuditCommand implements Callable<Integer> {
  private record Report(Path file, BiConsumer<Audit, OutputStream> writer) {}

  @Mixin PeriodOptions periodOptions = new PeriodOptions();

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description = "Show things as they stood then, leaving out all later events.")
  @Nullable String at;

  @Option(
      names = "--provider",
      paramLabel = "FILE",
      description = "Reconcile with Stripe's export of payments, or the sandbox's ledger.")
  @Nullable Path provider;

  @Option(names = "--archive", paramLabel = "DIR", description = "Read an export instead of Kafka.")
  @Nullable Path archive;

  @Option(
      names = "--digest",
      paramLabel = "SHA256",
      description = "The digest that the export gave.")
  @Nullable String digest;

  @Option(
      names = "--disregard",
      paramLabel = "TOPIC-N@OFFSET",
      description = "An unreadable record to pass over in this audit only. May be repeated.")
  Set<String> disregarded = new HashSet<>();

  @Option(names = "--html", paramLabel = "FILE", description = "Write the report as one page.")
  @Nullable Path html;

  @Option(names = "--language", paramLabel = "en|ja", description = "Of that page (en).")
  @Nullable String language;

  @Option(names = "--csv", paramLabel = "FILE", description = "Write one row for each charge.")
  @Nullable Path csv;

  @Option(names = "--orders", paramLabel = "FILE", description = "Write one row for each order.")
  @Nullable Path orders;

  @Option(names = "--stock", paramLabel = "FILE", description = "Write one row for each SKU.")
  @Nullable Path stock;

  @Mixin FileOptions fileOptions = new FileOptions();
  @Mixin CommonOptions common = new CommonOptions();

  @Override
  public Integer call() {
    Settings settings = common.settings();
    Period period = periodOptions.period();
    List<Report> reports = reports();
    Scope scope =
        new Scope(
            period,
            at == null ? null : Period.endOf(at, period.zone()),
            provider == null ? null : ProviderFile.read(provider, fileOptions.readOptions()),
            disregarded);
    try (Audit audit = run(settings, scope)) {
      Summary summary = audit.summary();
      if (common.json()) {
        common.printJson(summary);
      } else {
        SummaryText.print(summary, common.out());
      }
      reports.forEach(report -> write(audit, report));
      return switch (summary.verdict()) {
        case BALANCED -> ExitStatus.FINE;
        case UNBALANCED -> ExitStatus.FAULT_FOUND;
        case INCOMPLETE -> ExitStatus.UNPROVED;
      };
    }
  }

  private Audit run(Settings settings, Scope scope) {
    if (archive != null) {
      Archive opened = Archive.open(archive, digest);
      if (digest == null) {
        common
            .err()
            .println("Compare the archive's digest with the one that you kept: " + opened.digest());
      }
      return showing(progress -> Audit.run(opened, scope, progress));
    }
    if (digest != null) {
      throw new BadInputException("--digest checks an export. Give --archive DIR with it.");
    }
    try (Cluster cluster = new Cluster(settings)) {
      return showing(progress -> Audit.run(cluster, scope, progress));
    }
  }

  private Audit showing(Function<ScanProgress, Audit> audit) {
    try (ProgressBar bar = new ProgressBar(common.err())) {
      return audit.apply(bar::show);
    }
  }

  /** Checked before the replay, which may take minutes. */
  private List<Report> reports() {
    if (language != null && (html == null || !Phrase.LANGUAGES.contains(language))) {
      throw new BadInputException(
          "--language takes en or ja, and is for the page that --html FILE writes.");
    }
    String chosen = requireNonNullElse(language, "en");
    List<Report> reports = new ArrayList<>();
    Optional.ofNullable(html)
        .ifPresent(
            file ->
                reports.add(
                    new Report(file, (audit, out) -> HtmlReport.write(audit, chosen, out))));
    Optional.ofNullable(csv).ifPresent(file -> reports.add(new Report(file, CsvReports::charges)));
    Optional.ofNullable(orders)
        .ifPresent(file -> reports.add(new Report(file, CsvReports::orders)));
    Optional.ofNullable(stock).ifPresent(file -> reports.add(new Report(file, CsvReports::stock)));
    Set<Path> taken = new HashSet<>();
    Optional.ofNullable(provider).ifPresent(file -> taken.add(file.toAbsolutePath().normalize()));
    for (Report report : reports) {
      Path file = report.file().toAbsolutePath().normalize();
      if (!taken.add(file)) {
        throw new BadInputException(
            report.file() + " is named twice. Give each report a file of its own.");
      }
      if (Files.isDirectory(file) || !Files.isDirectory(requireNonNull(file.getParent()))) {
        throw new BadInputException(
            report.file() + " cannot be written. Name a file in a folder that exists.");
      }
    }
    return reports;
  }

  private void write(Audit audit, Report report) {
    try (OutputStream out = Files.newOutputStream(report.file())) {
      report.writer().accept(audit, out);
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException("%s cannot be written (%s).".formatted(report.file(), e));
    }
    common.err().println(Terminal.safe("Wrote " + report.file() + "."));
  }
}
