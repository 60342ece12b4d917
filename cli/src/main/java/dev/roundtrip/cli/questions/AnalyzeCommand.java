package dev.roundtrip.cli.questions;

import static dev.roundtrip.cli.Words.count;
import static dev.roundtrip.cli.Words.number;

import dev.roundtrip.api.questions.Analysis;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.FileMessages;
import dev.roundtrip.cli.FileOptions;
import dev.roundtrip.cli.Terminal;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.qa.costs.Grouping;
import dev.roundtrip.qa.costs.ReportCsv.Language;
import dev.roundtrip.qa.logs.QuestionLog;
import dev.roundtrip.tables.RefusedFileException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code roundtrip questions analyze}. */
@Command(
    name = "analyze",
    description = "Count the duplicates in a log, and the calls that would have been enough.")
final class AnalyzeCommand implements Callable<Integer> {
  private static final int HOURS_SHOWN = 24;

  @Mixin CommonOptions common = new CommonOptions();
  @Mixin FileOptions fileOptions = new FileOptions();
  @Mixin FileMessages messages = new FileMessages();

  @Parameters(
      paramLabel = "FILE",
      description = "CSV, .xlsx or JSON Lines, with time, productId and question.")
  Path file = Path.of("");

  @Option(
      names = "--zone",
      paramLabel = "Z",
      description = "Of the hours shown, and of times that name none (this machine's).")
  ZoneId zone = ZoneId.systemDefault();

  @Override
  public Integer call() {
    Analysis analysis = analyze();
    if (common.json()) {
      common.printJson(analysis);
    } else {
      print(analysis, common.out());
    }
    return ExitStatus.FINE;
  }

  private Analysis analyze() {
    Duration lifetime = common.settings().duration("qa.ttl");
    try {
      return QuestionLog.analyze(
          file, fileOptions.readOptions(), zone, lifetime, messages.wording());
    } catch (RefusedFileException e) {
      throw new BadInputException(e.in(messages.wording()));
    }
  }

  private static void printCounts(Analysis analysis, PrintWriter out) {
    if (analysis.fewestCalls() < analysis.mostCalls()) {
      out.printf(
          "%s had from %s to %s within %s s.%nFrom %s to %s would have been enough.%n",
          count(analysis.questions(), "question"),
          number(analysis.questions() - analysis.mostCalls()),
          count(analysis.questions() - analysis.fewestCalls(), "duplicate"),
          analysis.lifetimeSeconds(),
          number(analysis.fewestCalls()),
          count(analysis.mostCalls(), "call"));
      return;
    }
    out.printf(
        "%s had %s within %s s, %s of them within one second.%n%s would have been enough.%n",
        count(analysis.questions(), "question"),
        count(analysis.duplicates(), "duplicate"),
        analysis.lifetimeSeconds(),
        number(analysis.withinOneSecond()),
        count(analysis.calls(), "call"));
  }

  private static void print(Analysis analysis, PrintWriter out) {
    printCounts(analysis, out);
    analysis.notes().stream().map(Terminal::safe).forEach(out::println);
    if (analysis.skipped() > 0) {
      out.println(
          "Left out: " + count(analysis.skipped(), "row") + " with an empty or overlong question.");
    }
    if (analysis.duplicates() == 0) {
      return;
    }
    TextTable hours =
        new TextTable(
                Grouping.HOUR.heading(analysis.zone(), Language.EN),
                "Questions",
                "Duplicates",
                "Calls")
            .alignRight(1, 2, 3);
    analysis.hours().stream()
        .filter(hour -> hour.duplicates() > 0)
        .sorted(Comparator.comparingLong(Analysis.Hour::duplicates).reversed())
        .limit(HOURS_SHOWN)
        .sorted(Comparator.comparing(Analysis.Hour::hour))
        .forEach(
            hour ->
                hours.row(
                    Grouping.HOUR.label(hour.hour().toString()),
                    number(hour.questions()),
                    number(hour.duplicates()),
                    number(hour.calls())));
    out.printf("%nThe hours with the most duplicates:%n");
    hours.indent(2).print(out);

    TextTable repeated =
        new TextTable("Asked", "Duplicates", "Product", "Question").alignRight(0, 1);
    analysis
        .repeated()
        .forEach(
            each ->
                repeated.row(
                    number(each.questions()),
                    number(each.duplicates()),
                    each.productId(),
                    each.question()));
    out.printf("%nThe questions with the most:%n");
    repeated.indent(2).print(out);
  }
}
