package dev.roundtrip.cli.orders;

import dev.roundtrip.cli.Colour;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import dev.roundtrip.importer.orders.ImportReport;
import dev.roundtrip.importer.orders.ImportReport.Trouble;
import dev.roundtrip.importer.orders.OrderFile.Skipped;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** What became of a file's orders, in the command line's words. */
public final class ImportText {
  private static final int MAX_FAILURES_SHOWN = 20;

  private ImportText() {}

  public static void print(PrintWriter out, ImportReport report) {
    TextTable table = new TextTable().indent(2);
    table.row(
        "Placed",
        Words.count(report.placed(), "order")
            + (report.alreadyPlaced() == 0
                ? ""
                : "; " + Words.number(report.alreadyPlaced()) + " placed before"));
    table.colouredRow(
        Colour.GREEN,
        "Completed",
        "%s, %s, %s"
            .formatted(
                Words.count(report.completed(), "order"),
                Words.count(report.units(), "unit"),
                money(report)));
    if (report.cancelled() > 0) {
      table.row("Cancelled", Words.count(report.cancelled(), "order"));
    }
    if (report.unfinished() > 0) {
      table.colouredRow(
          Colour.YELLOW,
          "Unfinished",
          Words.count(report.unfinished(), "order")
              + ". See roundtrip status, then import the file again.");
    }
    table.print(out);
    print(out, "Failed", report.failures());
    print(out, "Refused", report.refused());
    printSkipped(out, report.skipped());
  }

  private static String money(ImportReport report) {
    StringJoiner sums = new StringJoiner(", ").setEmptyValue("nothing");
    addIfAny(sums, report.charged(), "");
    addIfAny(sums, report.authorised(), " authorised");
    addIfAny(sums, report.paidElsewhere(), " paid elsewhere");
    return sums.toString();
  }

  private static void addIfAny(StringJoiner sums, Map<String, Long> amounts, String meaning) {
    if (!amounts.isEmpty()) {
      sums.add(Words.money(amounts) + meaning);
    }
  }

  private static void print(PrintWriter out, String heading, List<Trouble> troubles) {
    if (troubles.isEmpty()) {
      return;
    }
    out.println(
        Colour.RED.paint("  %-9s  %s".formatted(heading, Words.count(troubles.size(), "order"))));
    TextTable table = new TextTable().indent(4);
    troubles.stream().limit(MAX_FAILURES_SHOWN).forEach(it -> table.row(it.orderId(), it.reason()));
    table.print(out);
    if (troubles.size() > MAX_FAILURES_SHOWN) {
      out.println("    and more; --json lists them all");
    }
  }

  static void printSkipped(PrintWriter out, List<Skipped> skipped) {
    if (skipped.isEmpty()) {
      return;
    }
    out.println("  Skipped    " + Words.count(skipped.size(), "order"));
    TextTable table = new TextTable().indent(4);
    skipped.forEach(it -> table.row(it.orderId(), it.reason()));
    table.print(out);
  }
}
