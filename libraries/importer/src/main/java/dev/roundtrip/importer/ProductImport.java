package dev.roundtrip.importer;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.Page;
import dev.roundtrip.api.questions.Product;
import dev.roundtrip.api.questions.ProductApi;
import dev.roundtrip.base.Json;
import java.util.ArrayList;
import java.util.List;

/** Sends a file's products to the qa service. A field that is null keeps its value. */
public final class ProductImport {
  /** Leaves room for one more product under the 2 MB that a request may have. */
  private static final int MAX_BATCH_BYTES = 1 << 20;

  private ProductImport() {}

  public static void run(List<Product> products, Client qa) {
    List<Product> batch = new ArrayList<>();
    int bytes = 0;
    for (Product product : products) {
      batch.add(product);
      bytes += Json.bytes(product).length;
      if (batch.size() == Page.MAX_ITEMS || bytes > MAX_BATCH_BYTES) {
        send(batch, qa);
        batch.clear();
        bytes = 0;
      }
    }
    if (!batch.isEmpty()) {
      send(batch, qa);
    }
  }

  private static void send(List<Product> batch, Client qa) {
    qa.call(ProductApi.CHANGE.with(new ProductApi.ProductChanges(batch)));
  }
}
