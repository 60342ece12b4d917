package dev.roundtrip.cli.questions;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.questions.Product;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.FileMessages;
import dev.roundtrip.cli.FileOptions;
import dev.roundtrip.cli.Words;
import dev.roundtrip.importer.ProductFile;
import dev.roundtrip.importer.ProductImport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code roundtrip products import}. */
@Command(name = "import", description = "Describe a file's products to the model. Safe to repeat.")
final class ImportProductsCommand implements Callable<Integer> {
  @Mixin CommonOptions common = new CommonOptions();
  @Mixin FileOptions fileOptions = new FileOptions();
  @Mixin FileMessages messages = new FileMessages();

  @Parameters(
      paramLabel = "FILE",
      description = "CSV, .xlsx or JSON Lines, with productId, title, facts and sku.")
  Path file = Path.of("");

  @Option(
      names = "--fact",
      paramLabel = "COLUMN",
      description = "One more column that customers may be told. May be repeated.")
  List<String> moreFacts = new ArrayList<>();

  @Option(names = "--dry-run", description = "Show the products, and import nothing.")
  boolean dryRun;

  @Override
  public Integer call() {
    ProductFile read =
        messages.beforeImport(() -> ProductFile.read(file, fileOptions.readOptions(), moreFacts));
    messages.print(read.notes(), common.err());
    List<Product> products = read.products();
    int count = products.size();
    if (dryRun) {
      products.forEach(common::printJson);
      common.err().println("Would import " + Words.count(count, "product") + ".");
      return ExitStatus.FINE;
    }
    ProductImport.run(products, Client.of(common.settings(), "qa"));
    if (common.json()) {
      common.printJson(Map.of("products", count));
    } else {
      common.out().println("Imported " + Words.count(count, "product") + ".");
    }
    return ExitStatus.FINE;
  }
}
