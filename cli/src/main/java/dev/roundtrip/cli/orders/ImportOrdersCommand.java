package dev.roundtrip.cli.orders;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.UnreachableException;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.Colour;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.FileMessages;
import dev.roundtrip.cli.OrderFileOptions;
import dev.roundtrip.cli.ProgressBar;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import dev.roundtrip.importer.orders.ImportPlan;
import dev.roundtrip.importer.orders.ImportReport;
import dev.roundtrip.importer.orders.Importer;
import dev.roundtrip.importer.orders.OrderFile;
import dev.roundtrip.importer.orders.OrderFile.Skipped;
import dev.roundtrip.schemas.Route;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Place a file's orders, and wait for them.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ImportOrdersCommand implements Callable<Integer> {
  private static final int MAX_SKUS_SHOWN = 5;

  private record DryRun(
      boolean dryRun,
      String layout,
      long placed,
      long wouldPlace,
      long alreadyPlaced,
      long units,
      Map<String, Long> wouldCharge,
      Map<String, Long> paidElsewhere,
      List<String> shortOfStock,
      List<Skipped> skipped) {}

  @Parameters(paramLabel = "FILE", description = "CSV, .xlsx or JSON Lines.")
  Path path;

  @Option(
      names = "--add-stock",
      description = "First add the stock that the new orders need (sandbox only).")
  boolean addStock;

  @Option(names = "--paid", description = "Place the paid, unshipped orders, and charge nobody.")
  boolean paid;

  @Option(names = "--dry-run", description = "Check the file and say what it would charge.")
  boolean dryRun;

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask before charging real cards.")
  boolean yes;

  @Mixin OrderFileOptions reading;
  @Mixin FileMessages messages;
  @Mixin CommonOptions common;

  @Override
  public Integer call() throws IOException {
    Settings settings = common.settings();
    Optional<Boolean> online = askWhetherSandbox(settings);
    boolean sandbox = online.orElse(true);
    if (addStock && !sandbox) {
      throw new BadInputException(
          "--add-stock makes up stock, so it works only against the sandbox. Use stock import.");
    }
    try (OrderFile file = read(sandbox);
        ProgressBar bar = new ProgressBar(common.err())) {
      messages.print(file.notes(), common.err());
      Importer importer = new Importer(settings, file, bar::show);
      if (dryRun || !sandbox) {
        ImportPlan plan = online.isPresent() ? importer.plan() : ImportPlan.ofAll(file, bar::show);
        List<String> shortages =
            online.isPresent() && !addStock
                ? plan.shortages(Client.of(settings, Route.INVENTORY))
                : List.of();
        bar.clear();
        if (dryRun) {
          report(file, plan, shortages);
          return ExitStatus.FINE;
        }
        describe(common.err(), file, plan, shortages);
        confirm(plan);
      } else if (addStock) {
        importer.addStock();
      }
      ImportReport report = importer.place(OrderText::summary);
      bar.clear();
      if (common.json()) {
        common.printJson(report);
      } else {
        heading(common.out(), file);
        ImportText.print(common.out(), report);
      }
      return exitStatus(report);
    }
  }

  private static int exitStatus(ImportReport report) {
    if (report.unfinished() > 0) {
      return ExitStatus.UNPROVED;
    }
    return report.failed() == 0 && report.refused().isEmpty()
        ? ExitStatus.FINE
        : ExitStatus.FAULT_FOUND;
  }

  /** A dry run can check a file with nothing running. */
  private Optional<Boolean> askWhetherSandbox(Settings settings) {
    try {
      return Optional.of(Importer.isSandbox(settings));
    } catch (UnreachableException e) {
      if (!dryRun) {
        // A file that cannot be used is the first thing to fix.
        read(true).close();
        throw e;
      }
      common
          .err()
          .println("Roundtrip does not answer, so the file is checked alone, as for the sandbox.");
      return Optional.empty();
    }
  }

  private OrderFile read(boolean sandbox) {
    return messages.beforeImport(
        () ->
            OrderFile.read(
                path, paid ? reading.format().ofPaidOrders() : reading.format(), sandbox));
  }

  private void report(OrderFile file, ImportPlan plan, List<String> shortages) {
    if (common.json()) {
      common.printJson(
          new DryRun(
              true,
              file.layout(),
              0,
              plan.orders(),
              plan.alreadyPlaced(),
              plan.units(),
              plan.charges(),
              plan.paidElsewhere(),
              shortages,
              file.skipped()));
    } else {
      describe(common.out(), file, plan, shortages);
      ImportText.printSkipped(common.out(), file.skipped());
    }
  }

  private void heading(PrintWriter out, OrderFile file) {
    out.println(Colour.BOLD.paint(path.getFileName() + " (" + file.layout() + " layout)"));
  }

  private void describe(PrintWriter out, OrderFile file, ImportPlan plan, List<String> shortages) {
    heading(out, file);
    TextTable table = new TextTable().indent(2);
    table.row(
        "To place", Words.count(plan.orders(), "order") + ", " + Words.count(plan.units(), "unit"));
    table.row("To charge", Words.money(plan.charges()));
    if (paid) {
      table.row("Paid", Words.money(plan.paidElsewhere()) + ", elsewhere");
    }
    if (plan.alreadyPlaced() > 0) {
      table.row("Placed", Words.count(plan.alreadyPlaced(), "order") + ", by an earlier run");
    }
    if (!shortages.isEmpty()) {
      table.colouredRow(
          Colour.YELLOW,
          "Short",
          "%s (%s%s). Their orders would fail%s, and a failed order's number cannot be used again."
              .formatted(
                  Words.count(shortages.size(), "SKU"),
                  String.join(
                      ", ", shortages.subList(0, Math.min(shortages.size(), MAX_SKUS_SHOWN))),
                  shortages.size() > MAX_SKUS_SHOWN ? ", …" : "",
                  paid ? " and be yours to refund" : ""));
    }
    table.print(out);
  }

  private void confirm(ImportPlan plan) throws IOException {
    if (yes || plan.orders() == 0) {
      return;
    }
    common
        .err()
        .printf(
            "This %s buys real labels. Go on? [y/N] ",
            paid ? "charges nobody, but" : "charges real cards and");
    String answer = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
    if (answer == null || !answer.strip().matches("(?i)y|yes")) {
      throw new BadInputException("Nothing was imported. Answer y, or give --yes.");
    }
  }
}
