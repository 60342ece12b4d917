package dev.roundtrip.cli.questions;

import static dev.roundtrip.cli.Words.number;
import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.api.questions.Usage;
import dev.roundtrip.api.questions.UsageReport;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import dev.roundtrip.qa.costs.Grouping;
import dev.roundtrip.qa.costs.ReportCsv;
import dev.roundtrip.qa.costs.ReportCsv.Language;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Currency;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code roundtrip questions report}. */
@Command(name = "report", description = "Show what was asked, what it cost and what sharing saved.")
final class ReportCommand implements Callable<Integer> {
  private static final String UNPRICED = "unpriced";

  @Mixin CommonOptions common = new CommonOptions();

  @Option(
      names = "--from",
      paramLabel = "T",
      description = "A month, a date or a time, such as 2027-01-01T09:00.")
  String from = "";

  @Option(
      names = "--to",
      paramLabel = "T",
      description = "A time, or the last date or month to include.")
  String to = "";

  @Option(
      names = "--zone",
      paramLabel = "Z",
      description = "A zone such as Asia/Tokyo (the shop's).")
  String zone = "";

  @Option(
      names = "--currency",
      paramLabel = "CODE",
      description = "A currency such as JPY (the shop's).")
  String currency = "";

  @Option(
      names = "--by",
      paramLabel = "ROWS",
      description = "hour, day, model, product or question (hour).")
  Grouping by = Grouping.HOUR;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "How many products or questions (100).")
  String limit = "";

  @Option(names = "--csv", paramLabel = "FILE", description = "Write the report for a spreadsheet.")
  @Nullable Path csv;

  @Option(
      names = "--language",
      paramLabel = "en|ja",
      description = "Of the spreadsheet's headings (en).")
  Language language = Language.EN;

  @Override
  public Integer call() throws IOException {
    UsageReport report =
        Client.of(common.settings(), "qa")
            .call(
                QuestionApi.USAGE
                    .of()
                    .where(QuestionApi.FROM, from)
                    .where(QuestionApi.TO, to)
                    .where(QuestionApi.ZONE, zone)
                    .where(QuestionApi.CURRENCY, currency)
                    .where(QuestionApi.BY, by)
                    .where(QuestionApi.ROWS, limit));
    if (csv != null) {
      save(csv, new ReportCsv(language).write(report, by));
    }
    if (common.json()) {
      common.printJson(report);
    } else if (report.total().questions() == 0) {
      common.out().println("No questions were asked in this period.");
    } else {
      if (csv == null) {
        printRows(report);
      }
      printSummary(report.total());
    }
    return ExitStatus.FINE;
  }

  private void save(Path file, byte[] bytes) {
    try {
      Files.write(file, bytes);
    } catch (IOException e) {
      throw new BadInputException(
          "%s cannot be written (%s).".formatted(file, e.getClass().getSimpleName()));
    }
    common.err().println("Wrote " + file + ".");
  }

  private void printRows(UsageReport report) {
    TextTable table =
        new TextTable(
                by.heading(report.zone(), Language.EN),
                "Questions",
                "Model",
                "Shared",
                "Cache",
                "Fallback",
                "Errors",
                "Tokens",
                "Cost",
                "Saved (est.)")
            .alignRight(1, 2, 3, 4, 5, 6, 7, 8, 9);
    for (UsageReport.Row row : requireNonNull(report.rows())) {
      Usage usage = row.usage();
      table.row(
          (row.productId() == null ? "" : row.productId() + ": ") + by.label(row.name()),
          number(usage.questions()),
          number(usage.model()),
          number(usage.shared()),
          number(usage.cache()),
          number(usage.fallback()),
          number(usage.errors()),
          number(usage.tokens().input() + usage.tokens().output()),
          money(usage.cost().amount(), usage.cost().currency()),
          money(usage.cost().estimatedSaving(), usage.cost().currency()));
    }
    table.print(common.out());
    common.out().println();
  }

  private void printSummary(Usage total) {
    PrintWriter out = common.out();
    Usage.Cost cost = total.cost();
    out.print(
        Words.count(total.questions(), "question") + " took " + Words.count(total.calls(), "call"));
    out.println(
        cost.amount() == null
            ? "."
            : ", which cost %s. Sharing saved an estimated %s."
                .formatted(
                    money(cost.amount(), cost.currency()),
                    money(cost.estimatedSaving(), cost.currency())));
    if (cost.unpricedCalls() > 0) {
      out.printf(
          "Unpriced, and not free: %s without a price, a rate for %s or a token count. See docs/questions.md.%n",
          Words.count(cost.unpricedCalls(), "call"), cost.currency());
    }
    if (cost.atTodaysRate()) {
      out.println("Calls made before " + cost.currency() + " had a rate are converted at today's.");
    }
  }

  /** Two more decimals than the currency has, as a call costs a fraction of its smallest coin. */
  private static String money(@Nullable BigDecimal amount, String currency) {
    int decimals = Math.max(0, Currency.getInstance(currency).getDefaultFractionDigits()) + 2;
    return amount == null
        ? UNPRICED
        : String.format(Locale.ROOT, "%,." + decimals + "f %s", amount, currency);
  }
}
