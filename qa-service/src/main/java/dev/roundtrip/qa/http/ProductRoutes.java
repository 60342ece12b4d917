package dev.roundtrip.qa.http;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;

import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.catalog.Product;
import dev.roundtrip.qa.kafka.CatalogTopic;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Fields;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** What the model is told of each product. */
public record ProductRoutes(Catalog catalog, CatalogTopic changes) {
  public static final int MAX_PRODUCTS = 1000;

  private static final String[] FIELDS = {"productId", "title", "facts", "sku"};

  private record Page(List<Product> products, @Nullable String next) {}

  public void addTo(Routes routes) {
    routes.add(GET, "/products", Access.REVIEW, request -> Reply.ok(list(request)).now());
    routes.add(POST, "/products", Access.EDIT, this::describeMany);
    routes.add(GET, "/products/{id}", Access.REVIEW, request -> Reply.ok(find(request)).now());
    routes.add(PUT, "/products/{id}", Access.EDIT, this::describe);
    routes.add(DELETE, "/products/{id}", Access.EDIT, this::remove);
  }

  private Page list(Request request) {
    int limit = request.count("limit", 100, MAX_PRODUCTS);
    List<Product> found =
        catalog.products(
            request.query("prefix").orElse(""), request.query("after").orElse(""), limit + 1);
    return found.size() > limit
        ? new Page(found.subList(0, limit), found.get(limit - 1).productId())
        : new Page(found, null);
  }

  private Product find(Request request) {
    return catalog
        .product(request.id("id"))
        .orElseThrow(() -> new Problem(404, "No product with this id has been described."));
  }

  private CompletionStage<Reply> describe(Request request) {
    Fields fields = request.fields(FIELDS);
    Product product = read(request.id("id"), fields);
    if (fields.has("productId") && !fields.id("productId").equals(product.productId())) {
      throw fields.invalid("productId", "differs from the id in the address");
    }
    return changes
        .describe(List.of(product), request.caller().name())
        .thenApply(done -> Reply.ok(product));
  }

  private CompletionStage<Reply> describeMany(Request request) {
    List<Product> products =
        request.fields("products").objects("products", 1, MAX_PRODUCTS, FIELDS).stream()
            .map(fields -> amend(fields))
            .toList();
    return changes
        .describe(products, request.caller().name())
        .thenApply(done -> Reply.ok(Map.of("products", products.size())));
  }

  private CompletionStage<Reply> remove(Request request) {
    return changes
        .removeProduct(request.id("id"), request.caller().name())
        .thenApply(done -> Reply.ok(Map.of("removed", true)));
  }

  /** A file without a column must not wipe what was typed in by hand. */
  private Product amend(Fields fields) {
    Product given = read(fields.id("productId"), fields);
    Product old = catalog.product(given.productId()).orElse(given);
    return new Product(
        given.productId(),
        (fields.has("title") ? given : old).title(),
        (fields.has("facts") ? given : old).facts(),
        (fields.has("sku") ? given : old).sku());
  }

  private static Product read(String productId, Fields fields) {
    return new Product(
        productId,
        fields.optionalText("title", Product.MAX_TITLE_LENGTH),
        fields.optionalText("facts", Product.MAX_FACTS_LENGTH),
        fields.optionalText("sku", Fields.MAX_ID_LENGTH));
  }
}
