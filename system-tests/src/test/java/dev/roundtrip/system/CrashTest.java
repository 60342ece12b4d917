package dev.roundtrip.system;

import static dev.roundtrip.system.Shop.each;
import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.broker.EmbeddedBroker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;

/** {@code dev} as a real process, killed under load and started again on the same disk. */
class CrashTest {
  private static final int STOCK = 1_000_000;
  private static final int BUYERS = 32;

  private final Path data = Folders.next();
  private final int port = EmbeddedBroker.freePort(0);
  private final Shop shop = new Shop("http://127.0.0.1:" + port);
  private final AtomicInteger sent = new AtomicInteger();
  private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();

  @Test
  void everyAcknowledgedOrderEndsOnceAndTheBooksAgree() throws IOException {
    try (RoundtripProcess dev = start()) {
      shop.setStock("MUG", STOCK);
      // Slow enough that some charges and labels are in flight at any moment.
      shop.faults("{'charge': {'latencyMs': 30}, 'label': {'latencyMs': 30}}");
      killUnderLoad(dev);
    }
    // The second kill comes after a restore, which is when a stale checkpoint would do harm.
    try (RoundtripProcess dev = start()) {
      killUnderLoad(dev);
    }
    Map<String, String> onTheSameDisk;
    try (RoundtripProcess dev = start()) {
      eventually().until(() -> shop.get("/status/orders").ok().get("waiting").isEmpty());
      assertThat(shop.placeAll(acknowledged.stream().limit(50).map(CrashTest::numbered)))
          .hasSize(50);
      onTheSameDisk = checkBooks();
      assertThat(dev.stop()).isEqualTo(143);
    }
    Utils.delete(data.resolve("state").toFile());
    try (RoundtripProcess unused = start()) {
      assertThat(checkBooks()).isEqualTo(onTheSameDisk);
    }
  }

  private RoundtripProcess start() {
    return RoundtripProcess.start("dev", "--data", data, "--port", port, "--kafka-port", 0)
        .awaitOutput("ready");
  }

  private void killUnderLoad(RoundtripProcess dev) {
    int enough = acknowledged.size() + 300;
    List<CompletableFuture<?>> buyers =
        Stream.<CompletableFuture<?>>generate(this::buyUntilRefused).limit(BUYERS).toList();
    eventually().until(() -> acknowledged.size() >= enough);
    dev.close();
    buyers.forEach(buyer -> buyer.exceptionally(killed -> null).join());
  }

  private CompletableFuture<Void> buyUntilRefused() {
    int number = sent.incrementAndGet();
    return shop.send("POST", "/orders", numbered(number))
        .thenCompose(
            answer -> {
              answer.ok();
              acknowledged.add(number);
              return buyUntilRefused();
            });
  }

  private static ObjectNode numbered(int number) {
    ObjectNode order = order("crash-" + number, "MUG", 1);
    return switch (number % 10) {
      case 3 -> order.put("paymentMethod", Shop.DECLINED_CARD);
      case 7 -> Shop.unshippable(order);
      default -> order;
    };
  }

  /** Returns each order's status. */
  private Map<String, String> checkBooks() {
    Map<String, String> statuses = new TreeMap<>();
    String after = "";
    do {
      JsonNode page = shop.get("/orders?limit=1000&after=" + after).ok();
      each(page.get("orders"))
          .forEach(
              view ->
                  statuses.put(
                      view.get("orderId").asText(),
                      view.get("status").asText() + view.path("reason").asText()));
      after = page.path("next").asText();
    } while (!after.isEmpty());

    assertThat(acknowledged)
        .allSatisfy(
            number ->
                assertThat(statuses)
                    .containsEntry(
                        "crash-" + number,
                        number % 10 == 3
                            ? "FAILEDDECLINED"
                            : number % 10 == 7 ? "FAILEDREFUSED" : "COMPLETED"));
    List<String> completed = withStatus(statuses, "COMPLETED");
    List<String> refused = withStatus(statuses, "FAILEDREFUSED");
    assertThat(orderIds("labels")).isEqualTo(completed);
    assertThat(orderIds("refunds")).isEqualTo(refused);
    assertThat(orderIds("charges"))
        .isEqualTo(Stream.concat(completed.stream(), refused.stream()).sorted().toList());
    assertThat(shop.available("MUG")).isEqualTo(STOCK - completed.size());
    assertThat(shop.stock("MUG").get("confirming").asLong()).isZero();
    return statuses;
  }

  private static List<String> withStatus(Map<String, String> statuses, String status) {
    return statuses.keySet().stream()
        .filter(orderId -> statuses.get(orderId).equals(status))
        .toList();
  }

  private List<String> orderIds(String list) {
    return shop.ledger(list, "").stream()
        .map(entry -> entry.get("orderId").asText())
        .sorted()
        .toList();
  }
}
