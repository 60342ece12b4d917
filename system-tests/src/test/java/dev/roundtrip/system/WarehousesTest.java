package dev.roundtrip.system;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Counting stock, and orders whose goods lie in two warehouses. */
class WarehousesTest {
  private static final Shop SHOP = SharedDev.SHOP;

  @Test
  void onOnePartitionAnOrderHoldsInBothWarehousesOrInNeither() {
    TwoWarehouses.holdInBothOrNeither(SHOP, SHOP);
  }

  @Test
  void theNewestOrderAsksForAttentionWhileACountLeavesItShort() {
    SHOP.setStock("SHELF", 2);
    SHOP.place(order("SHELF-1", "SHELF", 1));
    SHOP.place(order("SHELF-2", "SHELF", 1));

    SHOP.setStock("SHELF", 1);
    SHOP.awaitView("SHELF-2", view -> view.get("needsAttention").asBoolean());
    assertThat(SHOP.view("SHELF-1").get("needsAttention").asBoolean()).isFalse();

    SHOP.setStock("SHELF", 2);
    eventually().until(() -> !SHOP.view("SHELF-2").get("needsAttention").asBoolean());
  }

  @Test
  void tenThousandCountsAreTakenAtOnceUnlessOneIsAtFault() {
    String path = "/stock?warehouse=bulk";
    Map<String, Object> first = Map.of("sku", "B0", "onHand", 5);
    Shop.Answer stale =
        SHOP.post(
            path,
            Map.of(
                "counts", List.of(first, Map.of("sku", "B1", "onHand", 5, "expectedOnHand", 4))));
    assertThat(stale.status()).isEqualTo(409);
    assertThat(stale.json().get("field").asText()).isEqualTo("counts[1].expectedOnHand");
    assertThat(SHOP.post(path, Map.of("counts", List.of(first, first))).status()).isEqualTo(400);
    assertThat(SHOP.post(path, counts(10_001)).status()).isEqualTo(400);
    assertThat(SHOP.get(path).ok().get("stock")).isEmpty();

    assertThat(SHOP.post(path, counts(10_000)).ok().get("counted").asInt()).isEqualTo(10_000);
    assertThat(SHOP.get("/stock/B9999?warehouse=bulk").ok().get("onHand").asInt()).isEqualTo(9999);
  }

  private static Object counts(int many) {
    return Map.of(
        "counts",
        IntStream.range(0, many).mapToObj(n -> Map.of("sku", "B" + n, "onHand", n)).toList());
  }
}
