package dev.roundtrip.cli.demo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.cli.Calls;
import dev.roundtrip.cli.Words;
import dev.roundtrip.cli.orders.OrderView;
import dev.roundtrip.cli.orders.Timeline;
import dev.roundtrip.cli.status.Situation;
import dev.roundtrip.cli.status.StatusLines;
import dev.roundtrip.schemas.Line;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The night that Roundtrip exists for: charges take effect, and the provider never says so. */
final class HungProvider implements Scene {
  static final String PAYMENT_DEADLINE = "2s";

  private static final int ORDERS = 300;
  private static final String SKU = "ITEM-B";
  private static final String PREFIX = "NIGHT-";

  @Override
  public String title() {
    return "The payment provider hangs, with " + ORDERS + " orders in flight";
  }

  @Override
  public void play(DemoShop shop) {
    shop.say(
        "Charges take effect but never answer, and the provider's lookups are down. Each order gives"
            + " up at its deadline (2 s here, 30 s by default). This is roundtrip status then:");
    shop.setStock(SKU, ORDERS);
    shop.client()
        .put(
            "/sandbox/faults",
            Map.of("charge", Map.of("mode", "loseAnswer"), "lookup", Map.of("mode", "down")));
    placeOrders(shop);
    shop.await(
        "/status/orders",
        all ->
            all.path("counts").path("PENDING").asLong()
                    + all.path("counts").path("COMPENSATING").asLong()
                == 0);
    new StatusLines(Situation.ask(shop.settings()), Instant.now()).print(shop.out());
    shop.out().println();
    long available = shop.client().get("/stock/" + SKU).path("available").asLong();
    shop.check(
        available == ORDERS,
        "%d of %d units are back on sale, while the provider is still down"
            .formatted(available, ORDERS));

    shop.client().put("/sandbox/faults", Map.of());
    Instant returned = Instant.now();
    shop.await("/status/orders", all -> all.path("waiting").isEmpty());
    JsonNode ledger = shop.client().get("/sandbox/ledger");
    List<String> charged = tonights(ledger.path("charges"));
    List<String> refunded = tonights(ledger.path("refunds"));
    shop.check(
        !charged.isEmpty() && charged.equals(refunded),
        "%s after it returns, its %d charges have had %d refunds, with no one's help"
            .formatted(
                Words.span(Duration.between(returned, Instant.now())),
                charged.size(),
                refunded.size()));
    shop.out().println();
    String example = charged.stream().findFirst().orElse(PREFIX + "001");
    Timeline.of(shop.client(), new OrderView(shop.client().get("/orders/" + example)))
        .print(shop.out());
  }

  private static void placeOrders(DemoShop shop) {
    Calls.each(
        IntStream.rangeClosed(1, ORDERS).mapToObj(n -> PREFIX + "%03d".formatted(n)).toList(),
        id ->
            shop.client()
                .post(
                    "/orders",
                    DemoShop.order(id, Line.of(SKU, 1), 2400, "pm_card_visa", "100-0001")),
        (id, accepted) -> {});
  }

  private static List<String> tonights(JsonNode entries) {
    return entries
        .valueStream()
        .map(entry -> entry.path("orderId").asText())
        .filter(orderId -> orderId.startsWith(PREFIX))
        .sorted()
        .toList();
  }
}
