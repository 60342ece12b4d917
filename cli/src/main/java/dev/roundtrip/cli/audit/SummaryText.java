package dev.roundtrip.cli.audit;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.audit.Summary;
import dev.roundtrip.audit.books.StockLevel;
import dev.roundtrip.base.Money;
import dev.roundtrip.cli.Terminal;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** An audit's result on one screen. */
public final class SummaryText {
  private static final int MAX_ROWS = 10;

  private SummaryText() {}

  public static void print(Summary summary, PrintWriter out) {
    out.printf("%s. %s%n", summary.verdict().name(), summary.verdict().meaning().in("en"));
    out.printf("Period: %s, as of %s%n", summary.period(), summary.period().local(summary.asOf()));
    out.printf(
        "Orders: %s%s, from %s%n",
        Words.number(summary.orders()), statuses(summary), Words.count(summary.events(), "event"));
    out.printf(
        "Stock:  %s, %s on hand, %s held%n",
        Words.count(summary.stock().size(), "SKU"),
        Words.count(summary.stock().stream().mapToLong(StockLevel::onHand).sum(), "unit"),
        Words.number(
            summary.stock().stream()
                .mapToLong(level -> level.confirming() + level.confirmed())
                .sum()));
    summary
        .disregarded()
        .forEach(
            record ->
                out.println(
                    record.by() == null
                        ? "Disregarded on request: " + record.position()
                        : Terminal.safe(record.phrase(summary.period()).in("en"))));
    if (!summary.currencies().isEmpty()) {
      out.println();
      money(summary).print(out);
    }
    if (summary.currencies().values().stream()
        .anyMatch(totals -> totals.waiting() + totals.authorised() + totals.due() > 0)) {
      out.printf("%nNot charged yet:%n");
      uncharged(summary).print(out);
    }
    summary
        .findingCounts()
        .forEach(
            (kind, count) -> {
              TextTable table = new TextTable().indent(2);
              summary.findings().stream()
                  .filter(finding -> finding.kind() == kind)
                  .limit(MAX_ROWS)
                  .forEach(
                      finding ->
                          table.row(
                              requireNonNullElse(finding.orderId(), "-"),
                              finding.detail(),
                              Objects.toString(finding.position(), "")));
              section(kind.toString(), count, table, out);
            });
    if (summary.openOrders() > 0) {
      TextTable table = new TextTable().indent(2);
      summary.open().stream()
          .limit(MAX_ROWS)
          .forEach(
              order ->
                  table.row(
                      order.orderId(),
                      order.status(),
                      order.waiting() > 0
                          ? "waiting for the buyer"
                          : "waiting on " + String.join(", ", order.waitingOn()),
                      "since " + summary.period().local(order.updatedAt())));
      section("Open orders", summary.openOrders(), table, out);
    }
  }

  private static String statuses(Summary summary) {
    StringJoiner all = new StringJoiner(", ", " (", ")").setEmptyValue("");
    summary
        .statuses()
        .forEach(
            (status, count) ->
                all.add(Words.number(count) + " " + status.toLowerCase(Locale.ROOT)));
    return all.toString();
  }

  private static TextTable money(Summary summary) {
    TextTable table =
        new TextTable(
                "", "CHARGED", "SHIPPED", "REFUNDED", "SETTLED", "DISPUTED", "OPEN", "UNMATCHED")
            .alignRight(1, 2, 3, 4, 5, 6, 7);
    summary
        .currencies()
        .forEach(
            (currency, totals) ->
                table.row(
                    Stream.concat(
                            Stream.of(currency),
                            Stream.of(
                                    totals.charged(),
                                    totals.shipped(),
                                    totals.refunded(),
                                    totals.settled(),
                                    totals.disputed(),
                                    totals.open(),
                                    totals.unmatched())
                                .map(amount -> Money.figure(amount, currency)))
                        .toArray()));
    return table;
  }

  private static TextTable uncharged(Summary summary) {
    TextTable table = new TextTable("", "WAITING", "AUTHORISED", "DUE").alignRight(1, 2, 3);
    summary
        .currencies()
        .forEach(
            (currency, totals) ->
                table.row(
                    currency,
                    Money.figure(totals.waiting(), currency),
                    Money.figure(totals.authorised(), currency),
                    Money.figure(totals.due(), currency)));
    return table;
  }

  private static void section(String title, long count, TextTable rows, PrintWriter out) {
    out.printf("%n%s: %s%n", title, Words.number(count));
    rows.print(out);
    if (count > MAX_ROWS) {
      out.printf("  and %s more: see --html or --json%n", Words.number(count - MAX_ROWS));
    }
  }
}
