package dev.roundtrip.cli.stock;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.RefusedException;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.cli.Colour;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.FileOptions;
import dev.roundtrip.cli.ProgressBar;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import dev.roundtrip.importer.Calls;
import dev.roundtrip.importer.Count;
import dev.roundtrip.importer.Progress;
import dev.roundtrip.importer.StockFile;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.tables.MissingColumnsException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Set stock to the counts in a file.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ImportCommand implements Callable<Integer> {
  private record Refusal(String sku, String warehouse, String reason) {}

  private record Result(
      boolean dryRun, long skus, long units, long untracked, List<Refusal> refused) {}

  @Parameters(paramLabel = "FILE", description = "CSV, .xlsx or JSON Lines, with sku and onHand.")
  Path path;

  @Option(
      names = "--warehouse",
      paramLabel = "NAME",
      description = "For rows that name none (main).")
  String warehouse = Order.MAIN_WAREHOUSE;

  @Option(
      names = "--column",
      paramLabel = "FIELD=HEADER",
      description = "Which column holds a field, such as onHand=Count. May be repeated.")
  Map<String, String> headers = new LinkedHashMap<>();

  @Option(names = "--dry-run", description = "Only check the file.")
  boolean dryRun;

  @Mixin FileOptions file;
  @Mixin CommonOptions common;

  @Override
  public Integer call() {
    List<Count> counts = read();
    List<Refusal> refused = new ArrayList<>();
    List<Count> set = dryRun ? counts : send(counts, refused);
    Result result =
        new Result(
            dryRun,
            set.size(),
            set.stream().mapToLong(count -> requireNonNullElse(count.onHand(), 0L)).sum(),
            set.stream().filter(count -> count.onHand() == null).count(),
            refused);
    if (common.json()) {
      common.printJson(result);
    } else {
      print(result);
    }
    return refused.isEmpty() ? ExitStatus.FINE : ExitStatus.FAULT_FOUND;
  }

  private List<Count> read() {
    try {
      return new StockFile(headers, warehouse).read(path, file.readOptions());
    } catch (BadInputException e) {
      String hint =
          e instanceof MissingColumnsException
              ? "\nSay which column is which, as in --column onHand=Count."
              : "";
      throw new BadInputException(e.getMessage() + hint + "\nNothing was imported.");
    }
  }

  /** Returns the counts that were taken. */
  private List<Count> send(List<Count> counts, List<Refusal> refused) {
    Client inventory = Client.of(common.settings(), Route.INVENTORY);
    List<Count> taken = new ArrayList<>();
    try (ProgressBar bar = new ProgressBar(common.err())) {
      Progress progress = bar::show;
      Runnable step = progress.begin("Setting stock", counts.size());
      Calls.each(
          counts,
          count -> refusalOf(count, inventory),
          (count, refusal) -> {
            refusal.ifPresentOrElse(refused::add, () -> taken.add(count));
            step.run();
          });
    }
    return taken;
  }

  private static Optional<Refusal> refusalOf(Count count, Client inventory) {
    return RefusedException.caught(() -> SetCommand.send(count, inventory), 409)
        .map(reason -> new Refusal(count.sku(), count.warehouse(), reason));
  }

  private void print(Result result) {
    common
        .out()
        .printf(
            "%s %s: %s on hand%s.%n",
            dryRun ? "Would set" : "Set",
            Words.count(result.skus(), "SKU"),
            Words.count(result.units(), "unit"),
            result.untracked() == 0
                ? ""
                : ", " + Words.count(result.untracked(), "SKU") + " not tracked");
    TextTable table = new TextTable().indent(2);
    result
        .refused()
        .forEach(it -> table.colouredRow(Colour.RED, it.sku(), it.warehouse(), it.reason()));
    table.print(common.out());
  }
}
