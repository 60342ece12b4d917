package dev.roundtrip.qa.http;

import dev.roundtrip.api.questions.Product;
import dev.roundtrip.api.questions.ProductApi;
import dev.roundtrip.api.questions.ProductApi.Changed;
import dev.roundtrip.api.questions.ProductApi.ProductChanges;
import dev.roundtrip.api.questions.ProductApi.ProductFacts;
import dev.roundtrip.api.questions.ProductApi.Removed;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.kafka.CatalogTopic;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the model is told of each product. */
public record ProductRoutes(Catalog catalog, CatalogTopic changes) {

  public void addTo(Routes routes) {
    new ProductLists(catalog).addTo(routes);
    routes.add(ProductApi.CHANGE, Access.EDIT, this::describeMany);
    routes.add(ProductApi.READ, Access.REVIEW, request -> Versions.reply(find(request)).now());
    routes.add(ProductApi.DESCRIBE, Access.EDIT, this::describe);
    routes.add(ProductApi.REMOVE, Access.EDIT, this::remove);
  }

  private Product find(Request request) {
    return catalog
        .product(request.id("id"))
        .orElseThrow(() -> new Problem(404, "No product with this id has been described."));
  }

  private CompletionStage<Reply> describe(Request request) {
    ProductFacts body = request.body(ProductFacts.class);
    Product product = new Product(request.id("id"), body.title(), body.facts(), body.sku());
    if (body.productId() != null && !body.productId().equals(product.productId())) {
      throw Problem.invalid("productId", "differs from the id in the address");
    }
    return checked(request, () -> changes.describe(List.of(product), request.caller().name()))
        .thenApply(done -> Versions.reply(product));
  }

  private CompletionStage<Reply> describeMany(Request request) {
    List<Product> products =
        request.body(ProductChanges.class).products().stream().map(this::amend).toList();
    return changes
        .describe(products, request.caller().name())
        .thenApply(done -> Reply.ok(new Changed(products.size())));
  }

  private CompletionStage<Reply> remove(Request request) {
    return checked(request, () -> changes.removeProduct(request.id("id"), request.caller().name()))
        .thenApply(done -> Reply.ok(new Removed(true)));
  }

  private CompletionStage<Void> checked(Request request, Supplier<CompletableFuture<Void>> change) {
    String id = request.id("id");
    return Versions.checked(request, changes, "product/" + id, () -> catalog.product(id), change);
  }

  /** A file without a column must not wipe what was typed in by hand. */
  private Product amend(Product given) {
    Product old =
        catalog
            .product(given.productId())
            .orElseGet(() -> new Product(given.productId(), null, null, null));
    return new Product(
        given.productId(),
        amend(old.title(), given.title()),
        amend(old.facts(), given.facts()),
        amend(old.sku(), given.sku()));
  }

  private static @Nullable String amend(@Nullable String old, @Nullable String given) {
    return given == null ? old : given.isEmpty() ? null : given;
  }
}
