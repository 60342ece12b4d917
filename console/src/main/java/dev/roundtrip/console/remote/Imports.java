package dev.roundtrip.console.remote;

import static java.util.stream.Collectors.toMap;

import dev.roundtrip.api.Page;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.questions.Product;
import dev.roundtrip.api.questions.ProductApi;
import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.api.stock.StockView;
import dev.roundtrip.importer.Count;
import dev.roundtrip.importer.ProductImport;
import dev.roundtrip.importer.StockImport;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a file of stock or products is compared with, and then changes. */
public final class Imports {
  private final Remote inventory;
  private final Remote qa;

  Imports(Remote inventory, Remote qa) {
    this.inventory = inventory;
    this.qa = qa;
  }

  /** Those of the SKUs that the warehouse knows. */
  public Map<String, StockView> levels(String warehouse, Set<String> skus) {
    return inventory.many(
        client ->
            client
                .list(
                    StockApi.LIST
                        .of()
                        .where(StockApi.WAREHOUSE, warehouse)
                        .where(Parameter.LIMIT, Page.MAX_ITEMS))
                .filter(level -> skus.contains(level.sku()))
                .collect(toMap(StockView::sku, level -> level)));
  }

  public StockImport count(List<Count> counts) {
    return inventory.many(client -> StockImport.run(counts, client, (stage, done, total) -> {}));
  }

  /** Those of the products that have been described. */
  public Map<String, Product> products(Set<String> ids) {
    return qa.many(
        client ->
            client
                .list(ProductApi.LIST.of().where(Parameter.LIMIT, Page.MAX_ITEMS))
                .filter(product -> ids.contains(product.productId()))
                .collect(toMap(Product::productId, product -> product)));
  }

  public void describe(List<Product> products) {
    qa.many(
        client -> {
          ProductImport.run(products, client);
          return products.size();
        });
  }
}
