package dev.roundtrip.system;

import static dev.roundtrip.system.Shop.order;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;

/** Orders whose goods lie in two warehouses, which on six partitions have different writers. */
public final class TwoWarehouses {
  private static final String OTHER = "kyoto";

  private TwoWarehouses() {}

  public static void holdInBothOrNeither(Shop shop, Shop sandbox) {
    assertThat(
            Stream.of("main", OTHER)
                .map(name -> Utils.toPositive(Utils.murmur2(name.getBytes(UTF_8))) % 6))
        .as("the warehouses' partitions, of six")
        .doesNotHaveDuplicates();
    shop.setStock("TWO-MUG", 2);
    shop.put("/stock/TWO-POT?warehouse=" + OTHER, Map.of("onHand", 2)).ok();

    for (JsonNode failed :
        List.of(
            shop.place(fromBoth("TWO-NO-POT", 1, 3)), shop.place(fromBoth("TWO-NO-MUG", 3, 1)))) {
      assertThat(failed.get("status").asText()).isEqualTo("FAILED");
      assertThat(failed.get("reason").asText()).isEqualTo("OUT_OF_STOCK");
    }
    assertThat(available(shop)).containsExactly(2L, 2L);
    assertThat(sandbox.ledger("charges", "TWO-")).isEmpty();

    assertThat(shop.place(fromBoth("TWO-OK", 2, 1)).get("status").asText()).isEqualTo("COMPLETED");
    assertThat(available(shop)).containsExactly(0L, 1L);
    assertThat(sandbox.ledger("charges", "TWO-")).hasSize(1);

    shop.waiting().post("/orders/TWO-OK/cancel", "").ok();
    assertThat(available(shop)).containsExactly(2L, 2L);
  }

  private static ObjectNode fromBoth(String orderId, int mugs, int pots) {
    ObjectNode order = order(orderId, "TWO-MUG", mugs);
    order
        .withArrayProperty("lines")
        .addObject()
        .put("sku", "TWO-POT")
        .put("quantity", pots)
        .put("warehouse", OTHER);
    return order;
  }

  private static List<Long> available(Shop shop) {
    return List.of(shop.available("TWO-MUG"), shop.available("TWO-POT?warehouse=" + OTHER));
  }
}
