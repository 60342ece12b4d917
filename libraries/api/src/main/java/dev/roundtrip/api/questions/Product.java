package dev.roundtrip.api.questions;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import dev.roundtrip.api.Text;
import org.jspecify.annotations.Nullable;

/** What the model is told of a product. */
public record Product(
    @Id String productId,
    @Text(max = Product.MAX_TITLE_LENGTH, keepsEmpty = true) @Nullable String title,
    @Text(max = Product.MAX_FACTS_LENGTH, keepsEmpty = true) @Nullable String facts,
    @Text(max = Id.MAX_LENGTH, keepsEmpty = true)
        @Doc("Whose stock it is. Without one, the SKU that is spelt like the id")
        @Nullable String sku) {
  public static final int MAX_TITLE_LENGTH = 500;
  public static final int MAX_FACTS_LENGTH = 20_000;
}
