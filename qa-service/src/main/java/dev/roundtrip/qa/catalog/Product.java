package dev.roundtrip.qa.catalog;

import org.jspecify.annotations.Nullable;

/**
 * What the model is told of a product.
 *
 * @param sku whose stock it is; without one, the SKU that is spelt like the id
 */
public record Product(
    String productId, @Nullable String title, @Nullable String facts, @Nullable String sku) {
  public static final int MAX_TITLE_LENGTH = 500;
  public static final int MAX_FACTS_LENGTH = 20_000;
}
