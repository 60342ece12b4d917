package dev.roundtrip.qa.http;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.supplyAsync;

import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.questions.Product;
import dev.roundtrip.api.questions.ProductApi;
import dev.roundtrip.api.questions.ProductApi.ProductName;
import dev.roundtrip.api.questions.ProductApi.ProductNames;
import dev.roundtrip.api.questions.ProductApi.ProductPage;
import dev.roundtrip.base.SearchText;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Lists and finds products. A search reads the whole catalog, and so leaves the event loop. */
record ProductLists(Catalog catalog) {

  void addTo(Routes routes) {
    routes.add(ProductApi.LIST, Access.REVIEW, request -> supplyAsync(() -> list(request)));
    routes.add(ProductApi.NAMES, Access.SURVEY, request -> supplyAsync(() -> names(request)));
  }

  private Reply list(Request request) {
    int limit = request.count(Parameter.LIMIT);
    List<Product> found =
        catalog
            .products(
                request.query(Parameter.PREFIX).orElse(""),
                request.query(Parameter.AFTER).orElse(""))
            .filter(soughtBy(request))
            .limit(limit + 1L)
            .toList();
    return Reply.ok(
        found.size() > limit
            ? new ProductPage(found.subList(0, limit), found.get(limit - 1).productId())
            : new ProductPage(found, null));
  }

  /** Where products share a SKU, it has the name of the first that matches. */
  private Reply names(Request request) {
    int limit = request.count(Parameter.LIMIT);
    NavigableMap<String, ProductName> bySku = new TreeMap<>();
    catalog
        .products("", "")
        .filter(soughtBy(request))
        .map(product -> new ProductName(skuOf(product), product.title()))
        .forEach(name -> bySku.putIfAbsent(name.sku(), name));
    List<ProductName> found =
        List.copyOf(bySku.tailMap(request.query(Parameter.AFTER).orElse(""), false).values());
    return Reply.ok(
        found.size() > limit
            ? new ProductNames(found.subList(0, limit), found.get(limit - 1).sku())
            : new ProductNames(found, null));
  }

  private static Predicate<Product> soughtBy(Request request) {
    Optional<SearchText> text = request.searchText(ProductApi.SEARCH);
    return product ->
        text.isEmpty()
            || text.get()
                .describes(
                    String.join(
                        " ",
                        product.productId(),
                        skuOf(product),
                        requireNonNullElse(product.title(), "")));
  }

  private static String skuOf(Product product) {
    return requireNonNullElse(product.sku(), product.productId());
  }
}
