package dev.roundtrip.system;

import static dev.roundtrip.system.Shop.order;
import static dev.roundtrip.system.Views.awaitEvent;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HoldExpiryTest {
  @Test
  void withPaymentStoppedHoldsExpireAndNobodyIsChargedForThem() throws IOException {
    try (RestartableShop site = new RestartableShop(Map.of("inventory.hold", "1s"))) {
      Shop shop = site.shop();
      shop.setStock("mug", 20);
      List<String> ids = IntStream.range(0, 20).mapToObj(at -> "held-" + at).toList();

      assertThat(shop.waiting().placeAll(ids.stream().map(id -> order(id, "mug", 1))))
          .extracting(view -> view.get("reason").asText())
          .containsOnly("HOLD_EXPIRED");
      assertThat(shop.available("mug")).isEqualTo(20);

      site.startPayment("30s");

      for (String id : ids) {
        awaitEvent(shop, id, "PaymentFailed");
        assertThat(shop.eventTypes(id))
            .containsExactly("OrderPlaced", "Reserved", "Released", "OrderFailed", "PaymentFailed");
      }
      assertThat(shop.ledger("charges", "held-")).isEmpty();
    }
  }
}
