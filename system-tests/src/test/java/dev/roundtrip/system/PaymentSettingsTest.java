package dev.roundtrip.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.server.Dev;
import dev.roundtrip.system.deploy.Listener;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PaymentSettingsTest {
  @Test
  void aShopChoosesItsCaptureItsWebhooksAndWhoHelpsBuyers() throws IOException {
    try (Listener receiver = new Listener();
        Dev dev =
            Dev.start(
                Settings.of(
                    Map.of(
                        "payment.capture",
                        "dispatch",
                        "auth.operator",
                        "op",
                        "auth.support",
                        "help",
                        "webhooks.url",
                        receiver.url(),
                        "webhooks.secret",
                        "whsec_" + "A".repeat(32),
                        "webhooks.types",
                        "order.awaiting_payment,order.needs_attention")),
                Folders.next(),
                0,
                0)) {
      Shop shop = new Shop(dev.url(), "Authorization", "Bearer op");
      Shop support = new Shop(dev.url(), "Authorization", "Bearer help").waiting();
      shop.setStock("mug", 2);

      assertThat(shop.place(Shop.order("card", "mug", 1)).at("/money/authorised").asLong())
          .isEqualTo(5000);
      assertThat(support.post("/orders/card/dispatch", "").status()).isEqualTo(403);

      shop.place(
          Shop.order("bank", "mug", 1)
              .putPOJO("payment", Map.of("mode", "transfer"))
              .without("paymentMethod"));
      assertThat(support.get("/orders?awaiting=buyer").ok().findValuesAsText("orderId"))
          .containsExactly("bank");
      support.post("/orders/bank/paid", Map.of("reference", "bank-1")).ok();
      support.post("/orders/bank/cancel", "").ok();

      Shop.eventually()
          .untilAsserted(
              () ->
                  assertThat(receiver.taken)
                      .extracting(call -> call.json().get("type").asText())
                      .containsExactly("order.awaiting_payment", "order.needs_attention"));
    }
  }
}
