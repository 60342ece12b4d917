package dev.roundtrip.cli.stock;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.cli.Client;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How much of one SKU a warehouse has.
 *
 * @param onHand null if its stock is not tracked
 */
record Count(String warehouse, String sku, @Nullable Long onHand) {
  /** Sets the stock to this count, and returns it as it then stands. */
  JsonNode sendTo(Client inventory) {
    return inventory.put(
        Client.path("/stock/%s?warehouse=%s", sku, warehouse),
        onHand == null ? Map.of("tracked", false) : Map.of("onHand", onHand));
  }
}
