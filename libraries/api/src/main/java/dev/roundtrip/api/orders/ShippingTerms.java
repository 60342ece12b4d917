package dev.roundtrip.api.orders;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.roundtrip.api.Doc;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How an order is shipped. */
public record ShippingTerms(
    @Doc("The setting shipping.label gives the default") @Nullable Labelling label,
    @Doc("What the buyer chose, as in the setting shipping.services") @Nullable String service) {
  public static final ShippingTerms AT_PACKING = new ShippingTerms(Labelling.PACKING, null);

  /** When the order's labels are bought. */
  public enum Labelling {
    CHECKOUT,
    PACKING;

    @JsonValue
    public String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
