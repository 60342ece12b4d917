package dev.roundtrip.system.providers;

import static dev.roundtrip.system.Shop.order;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.server.Dev;
import dev.roundtrip.sandbox.rig.Rig;
import dev.roundtrip.system.RoundtripProcess;
import dev.roundtrip.system.Shop;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code roundtrip sandbox} as a process, with {@code dev} on the real adapters. */
class SandboxCommandTest {
  @TempDir Path data;

  @Test
  void ordersRunThroughTheAdaptersAndTheBooksSurviveAKill() {
    JsonNode ledger;
    try (RoundtripProcess process = sandbox()) {
      Shop providers = at(process);
      try (Dev dev = Dev.start(pointedAt(providers.url()), data.resolve("dev"), 0, 0)) {
        takeOrders(new Shop(dev.url()), providers);
      }
      ledger = providers.get("/sandbox/ledger").ok();
    }

    assertThat(ledger.path("charges").findValuesAsText("orderId"))
        .containsExactly("paid", "unshippable", "waited");
    assertThat(ledger.path("refunds").findValuesAsText("orderId")).containsExactly("unshippable");
    try (RoundtripProcess restarted = sandbox()) {
      assertThat(at(restarted).get("/sandbox/ledger").ok()).isEqualTo(ledger);
    }
  }

  private static void takeOrders(Shop shop, Shop providers) {
    shop.setStock("MUG", 10);
    ObjectNode renewal = order("paid", "MUG", 1);
    renewal.putObject("payment").put("buyerAbsent", true);
    assertThat(shop.place(renewal).path("trackingCode").asText()).isNotEmpty();
    assertThat(shop.post("/orders", order("paid", "MUG", 1)).status()).isEqualTo(409);
    JsonNode declined =
        shop.place(order("declined", "MUG", 1).put("paymentMethod", Shop.DECLINED_CARD));
    assertThat(declined.path("reason").asText()).isEqualTo("DECLINED");
    shop.place(Shop.unshippable(order("unshippable", "MUG", 1)));
    shop.awaitView("unshippable", view -> view.has("refundId"));

    providers.put("/sandbox/limit", Map.of("requestsPerSecond", 0)).ok();
    shop.post("/orders", order("waited", "MUG", 1)).ok();
    Shop.eventually().until(() -> payment(shop).path("trouble").asText().equals("rate_limited"));
    providers.put("/sandbox/limit", Map.of()).ok();
    shop.awaitView("waited", view -> view.path("status").asText().equals("COMPLETED"));
    assertThat(payment(shop).path("sandbox").asBoolean()).isTrue();
  }

  private static JsonNode payment(Shop shop) {
    return shop.get("/status/steps/payment").ok();
  }

  private static Settings pointedAt(String url) {
    return Rig.settings("payment", url, "shipping.url", url, "shipping.key", "any");
  }

  private RoundtripProcess sandbox() {
    return RoundtripProcess.start("sandbox", "--data", data.resolve("providers"), "--port", 0);
  }

  private static Shop at(RoundtripProcess sandbox) {
    String output = sandbox.awaitOutput("Ctrl-C").output();
    return new Shop(output.replaceAll("(?s).*ready at (\\S+),.*", "$1"));
  }
}
