package dev.roundtrip.api.questions;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import dev.roundtrip.api.Operation;
import dev.roundtrip.api.Page;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.Range;
import dev.roundtrip.api.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The qa service's operations on products and their buttons. */
public final class ProductApi {
  public static final Parameter PRODUCT =
      Parameter.text("productId", "The whole shop unless given");
  public static final Parameter SEARCH =
      Parameter.text("q", "Only products with each of these words in their title, id or SKU");

  public static final Operation<Void, ProductPage> LIST =
      Operation.get("listProducts", "/products", "List products by id", ProductPage.class)
          .taking(SEARCH, Parameter.PREFIX, Parameter.LIMIT, Parameter.AFTER);
  public static final Operation<Void, ProductNames> NAMES =
      Operation.get(
              "listProductNames",
              "/product-names",
              "List products' titles by SKU, for those who handle stock",
              ProductNames.class)
          .taking(SEARCH, Parameter.LIMIT, Parameter.AFTER);
  public static final Operation<ProductChanges, Changed> CHANGE =
      Operation.post(
          "changeProducts",
          "/products",
          "Change up to 1,000 products, and keep the fields that are not given",
          ProductChanges.class,
          Changed.class);
  public static final Operation<Void, Product> READ =
      Operation.get(
          "readProduct",
          "/products/{id}",
          "Read what the model is told about a product",
          Product.class);
  public static final Operation<ProductFacts, Product> DESCRIBE =
      Operation.put(
              "describeProduct",
              "/products/{id}",
              "Describe a product",
              ProductFacts.class,
              Product.class)
          .that(Operation.Trait.CHECKS_VERSION);
  public static final Operation<Void, Removed> REMOVE =
      Operation.delete(
              "removeProduct",
              "/products/{id}",
              "Remove a product and its quick replies",
              Removed.class)
          .that(Operation.Trait.CHECKS_VERSION);
  public static final Operation<Void, Buttons> BUTTONS =
      Operation.get(
              "readQuickReplies",
              "/quick-replies",
              "The buttons to show: the product's own, or else the shop's",
              Buttons.class)
          .taking(PRODUCT);
  public static final Operation<NewButtons, Buttons> SET_BUTTONS =
      Operation.put(
              "replaceQuickReplies",
              "/quick-replies",
              "Replace the buttons",
              NewButtons.class,
              Buttons.class)
          .taking(PRODUCT)
          .that(Operation.Trait.CHECKS_VERSION);
  public static final Operation<Void, Buttons> REMOVE_BUTTONS =
      Operation.delete(
              "removeQuickReplies",
              "/quick-replies",
              "Go back to the shop's buttons",
              Buttons.class)
          .taking(PRODUCT)
          .that(Operation.Trait.CHECKS_VERSION);

  /** Some products, and where the list goes on. */
  public record ProductPage(List<Product> products, @Doc(Page.NEXT) @Nullable String next)
      implements Page<Product> {
    @Override
    public List<Product> items() {
      return products;
    }
  }

  /** What a SKU is called. */
  public record ProductName(String sku, @Nullable String title) {}

  /** Some names, and where the list goes on. */
  public record ProductNames(List<ProductName> names, @Doc(Page.NEXT) @Nullable String next)
      implements Page<ProductName> {
    @Override
    public List<ProductName> items() {
      return names;
    }
  }

  /** Products to change. Empty text removes a field. */
  public record ProductChanges(@Range(min = 1, max = Page.MAX_ITEMS) List<Product> products) {}

  /** How many products were changed. */
  public record Changed(int products) {}

  /** All that the model is to know of the product in the path. */
  public record ProductFacts(
      @Id @Doc("If given, the same as in the path") @Nullable String productId,
      @Text(max = Product.MAX_TITLE_LENGTH) @Nullable String title,
      @Text(max = Product.MAX_FACTS_LENGTH) @Nullable String facts,
      @Text(max = Id.MAX_LENGTH) @Nullable String sku) {}

  /** Says that the product is gone. */
  public record Removed(boolean removed) {}

  /** A product's buttons, in order. */
  public record Buttons(
      List<QuickReply> quickReplies,
      @Doc("Whether they are the shop's, since the product has none") boolean inherited) {}

  /** Buttons to show from now on. */
  public record NewButtons(
      @Range(min = 0, max = 100) List<QuickReply> quickReplies,
      @Doc("Has no effect. It lets what was read be edited and sent back")
          @Nullable Boolean inherited) {}

  private ProductApi() {}
}
