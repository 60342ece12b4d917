package dev.roundtrip.console.remote;

import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The qa-service's answers, quick replies and products. An empty product id is the whole shop. */
public final class Questions {
  /** A button for customers. */
  public record QuickReply(String question, @Nullable String label) {}

  /** A product's buttons, which are the shop's if it has none of its own. */
  public record Buttons(List<QuickReply> quickReplies, boolean inherited) {}

  /** What the model is told. */
  public record Product(
      String productId, @Nullable String title, @Nullable String facts, @Nullable String sku) {}

  /** Some products, and where the list goes on. */
  public record Listing(List<Product> products, @Nullable String next) {}

  /** What a customer would be told. */
  public record Answer(String answer, String source) {}

  private final Remote remote;

  Questions(Remote remote) {
    this.remote = remote;
  }

  public Fetch<Answer> ask(String productId, String question) {
    return remote.send(
        HttpMethod.POST,
        "/questions",
        Map.of("productId", productId, "question", question),
        Answer.class);
  }

  public void clear(String productId, String question) {
    remote.change(
        HttpMethod.POST, "/questions/clear", Map.of("productId", productId, "question", question));
  }

  public Fetch<Buttons> buttons(String productId) {
    return remote.get(buttonsOf(productId), Buttons.class);
  }

  public void setButtons(String productId, List<QuickReply> buttons) {
    remote.change(HttpMethod.PUT, buttonsOf(productId), Map.of("quickReplies", buttons));
  }

  public void inheritButtons(String productId) {
    remote.change(HttpMethod.DELETE, buttonsOf(productId), Map.of());
  }

  public Fetch<Listing> products(String prefix, String after, int limit) {
    return remote.get(
        Urls.of("/products", "prefix", prefix, "after", after, "limit", limit), Listing.class);
  }

  public Fetch<Product> product(String productId) {
    return remote.get("/products/" + Urls.escape(productId), Product.class);
  }

  public void describe(Product product) {
    remote.change(HttpMethod.PUT, "/products/" + Urls.escape(product.productId()), product);
  }

  private static String buttonsOf(String productId) {
    return Urls.of("/quick-replies", "productId", productId);
  }
}
