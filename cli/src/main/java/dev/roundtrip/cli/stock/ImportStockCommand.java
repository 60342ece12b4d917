package dev.roundtrip.cli.stock;

import dev.roundtrip.api.Client;
import dev.roundtrip.cli.Colour;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.FileMessages;
import dev.roundtrip.cli.FileOptions;
import dev.roundtrip.cli.ProgressBar;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import dev.roundtrip.importer.Count;
import dev.roundtrip.importer.StockFile;
import dev.roundtrip.importer.StockImport;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Set stock to the counts in a file.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ImportStockCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "CSV, .xlsx or JSON Lines, with sku and onHand.")
  Path path;

  @Option(
      names = "--warehouse",
      paramLabel = "NAME",
      description = "For rows that name none (main).")
  String warehouse = Order.MAIN_WAREHOUSE;

  @Option(names = "--dry-run", description = "Only check the file.")
  boolean dryRun;

  @Mixin FileOptions file;
  @Mixin FileMessages messages;
  @Mixin CommonOptions common;

  @Override
  public Integer call() {
    // Nothing is sent until the whole file has been checked, but the wait can be used.
    CompletableFuture<Void> warm = CompletableFuture.runAsync(StockImport::warmUp);
    List<Count> counts = read();
    warm.join();
    StockImport result = dryRun ? StockImport.dryRun(counts) : send(counts);
    if (common.json()) {
      common.printJson(result);
    } else {
      print(result);
    }
    return result.refused().isEmpty() ? ExitStatus.FINE : ExitStatus.FAULT_FOUND;
  }

  private List<Count> read() {
    StockFile stock =
        messages.beforeImport(() -> StockFile.read(path, file.readOptions(), warehouse));
    messages.print(stock.notes(), common.err());
    return stock.counts();
  }

  private StockImport send(List<Count> counts) {
    try (ProgressBar bar = new ProgressBar(common.err())) {
      return StockImport.run(counts, Client.of(common.settings(), Route.INVENTORY), bar::show);
    }
  }

  private void print(StockImport result) {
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
    for (StockImport.Shortage shortage : result.leftShort()) {
      table.colouredRow(
          Colour.YELLOW,
          shortage.sku(),
          shortage.warehouse(),
          Words.count(shortage.units(), "unit") + " short of what orders hold");
    }
    table.print(common.out());
  }
}
