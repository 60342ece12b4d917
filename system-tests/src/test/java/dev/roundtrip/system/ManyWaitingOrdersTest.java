package dev.roundtrip.system;

import static dev.roundtrip.system.Views.endedAs;
import static dev.roundtrip.system.Views.status;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.server.Dev;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Orders that wait for their buyers cost nothing. {@code -Dwaiting=100000} sets how many. */
@Tag("heavy")
class ManyWaitingOrdersTest {
  private static final int WAITING = Integer.getInteger("waiting", 2000);
  private static final int AT_ONCE = 100;
  private static final Settings SETTINGS = Settings.of(Map.of("order.max-pending", "250"));

  @Test
  void theyMakeNoCallsAndHoldNobodyUpAcrossARestart() {
    Path data = Folders.next();
    JsonNode first;
    try (Dev dev = Dev.start(SETTINGS, data, 0, 0)) {
      Shop shop = new Shop(dev.url());
      shop.setStock("mug", WAITING + 10L);
      for (int from = 0; from < WAITING; from += AT_ONCE) {
        shop.waiting()
            .placeAll(
                IntStream.range(from, Math.min(from + AT_ONCE, WAITING))
                    .mapToObj(
                        at -> waiting("wait-" + at, at % 2 == 0 ? "buyer" : "transfer", "3d")));
      }
      assertAtRest(shop);
      first = shop.view("wait-0");
      shop.place(waiting("brief", "transfer", "3s"));
    }

    try (Dev dev = Dev.start(SETTINGS, data, 0, 0)) {
      Shop shop = new Shop(dev.url());
      assertThat(shop.awaitView("brief", endedAs("FAILED")).get("reason").asText())
          .isEqualTo("NOT_PAID");
      assertAtRest(shop);
      assertThat(shop.get("/metrics").text())
          .contains("roundtrip_orders")
          .doesNotContainPattern("roundtrip_provider_calls_total\\{");
      assertThat(shop.available("mug")).isEqualTo(10);

      assertThat(status(shop.place(Shop.order("plain", "mug", 1)))).isEqualTo("COMPLETED");
      shop.post(
              "/sandbox/payments/" + first.get("paymentId").asText() + "/pay",
              Map.of("paymentMethod", "pm_card_visa"))
          .ok();
      shop.post("/orders/wait-1/paid", Map.of("reference", "bank-1")).ok();
      shop.awaitView("wait-0", endedAs("COMPLETED"));
      shop.awaitView("wait-1", endedAs("COMPLETED"));
    }
  }

  private static void assertAtRest(Shop shop) {
    JsonNode overview = shop.get("/status/orders").ok();
    assertThat(overview.get("awaitingBuyer").asInt()).isEqualTo(WAITING);
    assertThat(overview.at("/awaited/JPY").asLong()).isEqualTo(5000L * WAITING);
    assertThat(overview.has("oldestOpen")).isFalse();
    assertThat(shop.get("/status/steps/payment").ok().get("open").asInt()).isZero();
  }

  private static JsonNode waiting(String id, String mode, String within) {
    return Shop.order(id, "mug", 1)
        .putPOJO("payment", Map.of("mode", mode, "within", within))
        .without("paymentMethod");
  }
}
