package dev.roundtrip.cli.orders;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.cli.Colour;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import dev.roundtrip.importer.orders.OrderFile;
import dev.roundtrip.importer.orders.OrderFile.Skipped;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What became of a file's orders, whether this run placed them or an earlier one did. Its fields
 * are the command's JSON.
 */
@JsonAutoDetect(fieldVisibility = Visibility.ANY)
public final class ImportReport {
  private static final int MAX_FAILURES_SHOWN = 20;

  private record Trouble(String orderId, String reason) {}

  private long placed;
  private long alreadyPlaced;
  private long completed;
  private long failed;
  private long cancelled;

  /** Placed but not ended, or not reached, when the import stopped waiting. */
  private long unfinished;

  /** Of the completed orders, as is {@link #charged}. */
  private long units;

  private final Map<String, Long> charged = new TreeMap<>();
  private final List<Skipped> skipped;
  private final List<Trouble> failures = new ArrayList<>();
  private final List<Trouble> refused = new ArrayList<>();

  ImportReport(OrderFile file) {
    this.skipped = file.skipped();
    this.unfinished = file.saleIds().size();
  }

  void placed(boolean earlier) {
    if (earlier) {
      alreadyPlaced++;
    } else {
      placed++;
    }
  }

  void refused(String orderId, String reason) {
    unfinished--;
    refused.add(new Trouble(orderId, reason.intern()));
  }

  void ended(OrderView order) {
    unfinished--;
    if (order.status().succeeded()) {
      completed++;
      units += OrderText.units(order);
      charged.merge(order.currency(), order.amount(), Math::addExact);
    } else if (order.status() == OrderStatus.CANCELLED) {
      cancelled++;
    } else {
      failed++;
      failures.add(new Trouble(order.orderId(), OrderText.summary(order).intern()));
    }
  }

  /** Whether the service took every order, and each has ended one way or the other. */
  public boolean allEnded() {
    return unfinished == 0 && refused.isEmpty();
  }

  int exitStatus() {
    if (unfinished > 0) {
      return ExitStatus.UNPROVED;
    }
    return failed > 0 || !refused.isEmpty() ? ExitStatus.FAULT_FOUND : ExitStatus.FINE;
  }

  public void print(PrintWriter out) {
    TextTable table = new TextTable().indent(2);
    table.row(
        "Placed",
        Words.count(placed, "order")
            + (alreadyPlaced == 0
                ? ""
                : "; " + Words.number(alreadyPlaced) + " were placed before"));
    table.colouredRow(
        Colour.GREEN,
        "Completed",
        "%s, %s, %s"
            .formatted(
                Words.count(completed, "order"), Words.count(units, "unit"), Words.money(charged)));
    if (cancelled > 0) {
      table.row("Cancelled", Words.count(cancelled, "order"));
    }
    if (unfinished > 0) {
      table.colouredRow(
          Colour.YELLOW,
          "Unfinished",
          Words.count(unfinished, "order") + ". See roundtrip status, then import the file again.");
    }
    table.print(out);
    print(out, "Failed", failures);
    print(out, "Refused", refused);
    printSkipped(out, skipped);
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
