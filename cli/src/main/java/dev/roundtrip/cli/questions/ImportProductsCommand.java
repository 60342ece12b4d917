package dev.roundtrip.cli.questions;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.Page;
import dev.roundtrip.api.questions.Product;
import dev.roundtrip.api.questions.ProductApi;
import dev.roundtrip.base.Json;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.FileOptions;
import dev.roundtrip.cli.Words;
import dev.roundtrip.importer.ProductFile;
import dev.roundtrip.runtime.http.Api;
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
  private static final int MAX_BATCH_BYTES = Api.MAX_BODY_BYTES / 2;

  @Mixin CommonOptions common = new CommonOptions();
  @Mixin FileOptions fileOptions = new FileOptions();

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

  private final List<Product> batch = new ArrayList<>();
  private int batchBytes;

  @Override
  public Integer call() {
    ProductFile products = new ProductFile(file, fileOptions.readOptions(), moreFacts);
    // A first reading finds any fault before anything is changed.
    int count = products.forEach(product -> {});
    if (dryRun) {
      products.forEach(common::printJson);
      common.err().println("Would import " + Words.count(count, "product") + ".");
      return ExitStatus.FINE;
    }
    Client qa = Client.of(common.settings(), "qa");
    products.forEach(product -> add(product, qa));
    send(qa);
    if (common.json()) {
      common.printJson(Map.of("products", count));
    } else {
      common.out().println("Imported " + Words.count(count, "product") + ".");
    }
    return ExitStatus.FINE;
  }

  private void add(Product product, Client qa) {
    batch.add(product);
    batchBytes += Json.bytes(product).length;
    if (batch.size() == Page.MAX_ITEMS || batchBytes > MAX_BATCH_BYTES) {
      send(qa);
    }
  }

  private void send(Client qa) {
    if (!batch.isEmpty()) {
      qa.call(ProductApi.CHANGE.with(new ProductApi.ProductChanges(batch)));
    }
    batch.clear();
    batchBytes = 0;
  }
}
