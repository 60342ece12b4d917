package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.each;
import static dev.roundtrip.system.Shop.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.cli.server.Applications;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.Shop;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Shops that are backed up, lost and restored, while their providers forget nothing. */
class RestoreTest {
  private static final int BUYERS = 16;
  private static final Map<String, Object> DELIVERY =
      Map.of("id", "delivery-1", "change", 7, "reason", "delivery");
  private static final Map<String, Object> SMALL_REFUND = Map.of("id", "sorry", "amount", 500);

  private final Deployment deployment = Deployment.onOnePartition();
  private final Shop sandbox = deployment.sandbox;
  private final String backup = Folders.next().resolve("backup").toString();
  private final Map<String, ObjectNode> sent = new ConcurrentSkipListMap<>();
  private Shop shop;

  @AfterEach
  void close() {
    deployment.close();
  }

  @Test
  void aDayAfterLosingEverythingNobodyIsChargedTwiceAndNoRefundedOrderLeaves() {
    shop =
        deployment.with("topics.partitions", "2").start(Deployment.ORDER_SERVICES).ready().shop();
    shop.setStock("MUG", 100_000);
    List.of("cancelled", "refunded", "partly", "kept").forEach(id -> end(order(id)));
    backUpUnderLoad();
    IntStream.range(0, 5).forEach(number -> end(order("after-" + number)));
    shop.waiting().post("/orders/cancelled/cancel", "").ok();
    shop.waiting().post("/orders/refunded/refunds", Map.of("id", "all", "amount", 5000)).ok();
    shop.waiting().post("/orders/partly/refunds", SMALL_REFUND).ok();

    deployment.stopAll();
    sandbox.post("/sandbox/clock", Map.of("advance", "25h")).ok();
    assertThat(restore(backup, 2))
        .containsSubsequence(
            "format 2 is finished", "Deliveries", "Orders", "Dispatches", "counts", "Erasures");
    shop = deployment.start(Deployment.ORDER_SERVICES).ready().shop();

    for (String orderId : List.of("cancelled", "refunded")) {
      assertThat(shop.post("/orders/" + orderId + "/dispatch", "").status()).isIn(409, 503);
    }
    assertThat(shop.get("/orders/after-0").status()).isEqualTo(404);
    shop.placeAll(sent.values().stream());
    shop.post("/orders/partly/refunds", SMALL_REFUND).ok();
    sent.keySet().forEach(orderId -> shop.awaitView(orderId, RestoreTest::atRest));
    shop.awaitView("partly", view -> !view.at("/changes/0/status").asText().equals("WORKING"));

    assertThat(ledger("charges")).containsExactlyInAnyOrderElementsOf(sent.keySet());
    assertThat(ledger("labels")).doesNotHaveDuplicates();
    assertThat(ledger("refunds")).containsExactlyInAnyOrder("cancelled", "refunded", "partly");
    assertThat(shop.view("after-0").get("status").asText()).isEqualTo("COMPLETED");
    for (String orderId : List.of("cancelled", "refunded")) {
      assertThat(shop.post("/orders/" + orderId + "/dispatch", "").status()).isEqualTo(409);
    }
    shop.waiting().post("/orders/kept/dispatch", "").ok();
  }

  @Test
  @Tag("heavy")
  void ordersThatShippedAfterTheBackupCompleteAgainThoughTheirHoldsHaveRunOut() {
    deployment.with("inventory.hold", "30s");
    shop = deployment.start(Deployment.ORDER_SERVICES).ready().shop();
    shop.setStock("MUG", 100);
    end(order("warm-up"));
    for (String mode : List.of("buyer", "transfer")) {
      send(
          order(mode)
              .putPOJO("payment", Map.of("mode", mode, "within", "1m"))
              .without("paymentMethod"));
      shop.awaitView(mode, view -> view.has("awaiting"));
    }
    Instant lastDeadline = Instant.parse(shop.view("transfer").get("payBy").asText());
    shop.post("/steps/shipping/pause", "").ok();
    shop.awaitView(
        send(order("charged")), view -> view.path("waitingOn").asText().equals("shipping"));
    shop.post("/steps/payment/pause", "").ok();
    leave(order("reserved"));
    deployment.run("backup", backup);
    resumeAndRecordTheTransfer();
    payAsTheBuyer();
    dispatchAll();

    deployment.stopAll();
    sandbox.post("/sandbox/clock", Map.of("advance", "25h")).ok();
    restore(backup, 2);
    eventually()
        .atMost(Duration.ofMinutes(2))
        .until(() -> SteadyClock.SYSTEM.millis() > lastDeadline.toEpochMilli());
    // A new order's hold runs out before the steps start, so an older one's would have too.
    deployment.with("inventory.hold", "4s").start("inventory").ready();
    Deployment.Instance early = deployment.start("order").ready();
    assertThat(early.shop().place(order("new")).get("reason").asText()).isEqualTo("HOLD_EXPIRED");
    deployment.stopAll();
    shop = deployment.with("inventory.hold", "30s").start(Deployment.ORDER_SERVICES).ready().shop();
    resumeAndRecordTheTransfer();
    dispatchAll();

    assertThat(ledger("refunds")).isEmpty();
    assertThat(ledger("charges"))
        .containsExactlyInAnyOrder("warm-up", "buyer", "charged", "reserved");
    assertThat(ledger("labels")).containsExactlyInAnyOrderElementsOf(sent.keySet());
    assertThat(shop.available("MUG")).isEqualTo(100 - sent.size());
    eventually()
        .untilAsserted(
            () ->
                assertThat(Applications.differences(deployment.kafka().settings(), Folders.next()))
                    .isEmpty());
  }

  private void resumeAndRecordTheTransfer() {
    shop.post("/steps/payment/resume", "").ok();
    shop.post("/steps/shipping/resume", "").ok();
    shop.post("/orders/transfer/paid", Map.of("reference", "BANK-1")).ok();
  }

  private void payAsTheBuyer() {
    sandbox
        .post(
            "/sandbox/payments/" + shop.view("buyer").get("paymentId").asText() + "/pay",
            Map.of("paymentMethod", "pm_card_visa"))
        .ok();
    shop.post("/payments/buyer/check", "").ok();
  }

  private void dispatchAll() {
    for (String orderId : sent.keySet()) {
      shop.awaitView(orderId, RestoreTest::hasEnded);
      JsonNode view = shop.view(orderId);
      assertThat(view.get("status").asText()).as("%s", view).isEqualTo("COMPLETED");
      shop.waiting().post("/orders/" + orderId + "/dispatch", "").ok();
    }
  }

  /** An audit of a backup excuses no event that lacks its cause, and no gap in the stock. */
  private void backUpUnderLoad() {
    AtomicBoolean selling = new AtomicBoolean(true);
    List<CompletableFuture<Void>> buyers = new ArrayList<>();
    for (int buyer = 0; buyer < BUYERS; buyer++) {
      String name = "load-" + buyer + "-";
      Runnable buying =
          () -> {
            for (int number = 0; selling.get(); number++) {
              end(order(name + number));
            }
          };
      buyers.add(CompletableFuture.runAsync(buying, task -> new Thread(task).start()));
    }
    try {
      for (int round = 0; round < 3; round++) {
        int before = sent.size();
        eventually().until(() -> sent.size() > before + BUYERS);
        deployment.run("backup", backup);
        assertThat(json(deployment.run("audit", "--json", "--archive", backup)).get("findings"))
            .isEmpty();
      }
    } finally {
      selling.set(false);
    }
    buyers.forEach(CompletableFuture::join);
  }

  @Test
  @Tag("heavy")
  void fromOnePartitionToSixAndBackAllIsAsItWas() {
    for (String step : List.of("payment", "shipping")) {
      deployment.with(step + ".deadline", "1h");
    }
    deployment.with("inventory.hold", "2h");
    startEverything();
    describeProducts();
    leaveOrdersInManyStates();

    moveTo(6);
    // Work that is done on six partitions must come back to one as well.
    shop.waiting().post("/orders/undispatched-1/dispatch", "").ok();
    shop.waiting().post("/orders/two-warehouses/cancel", "").ok();
    shop.post("/orders/cancelled/erase", "").ok();
    IntStream.range(0, 12).forEach(number -> leave(fromTwoWarehouses("later-" + number)));
    moveTo(1);

    carryToTheirEnd();
  }

  private void startEverything() {
    shop = deployment.start("order", "inventory", "payment", "shipping", "qa").ready().shop();
  }

  private void describeProducts() {
    shop.setStock("MUG", 100);
    shop.put("/stock/POT?warehouse=kyoto", Map.of("onHand", 50)).ok();
    shop.post("/stock/MUG/adjustments", DELIVERY).ok();
    for (String product : List.of("MUG", "POT", "GONE")) {
      shop.put("/products/" + product, Map.of("title", product, "facts", "Blue.")).ok();
    }
    assertThat(shop.send("DELETE", "/products/GONE", "").join().status()).isIn(200, 204);
    shop.post("/questions/settings", Map.of("zone", "Asia/Tokyo")).ok();
    shop.post("/questions", Map.of("productId", "MUG", "question", "Is it blue?")).ok();
    eventually()
        .until(() -> shop.get("/questions/usage").ok().findValuesAsText("questions").contains("1"));
  }

  private void leaveOrdersInManyStates() {
    IntStream.range(0, 6).forEach(n -> end(order("undispatched-" + n).put("customer", "regular")));
    end(fromTwoWarehouses("two-warehouses"));
    end(order("declined").put("paymentMethod", Shop.DECLINED_CARD));
    Map.of("dispatched", "dispatch", "cancelled", "cancel", "erased", "erase")
        .forEach(
            (orderId, command) -> {
              end(order(orderId));
              shop.waiting().post("/orders/" + orderId + "/" + command, "").ok();
            });
    end(order("partly"));
    shop.waiting().post("/orders/partly/refunds", SMALL_REFUND).ok();
    for (String mode : List.of("buyer", "transfer")) {
      ObjectNode order = order(mode).putPOJO("payment", Map.of("mode", mode));
      send(order.without("paymentMethod"));
      shop.awaitView(mode, view -> view.has("awaiting"));
    }
    sandbox.faults("{'refund': {'mode': 'refuse'}}");
    send(Shop.unshippable(order("stuck")));
    shop.awaitView("stuck", view -> view.get("needsAttention").asBoolean() && hasEnded(view));
    sandbox.faults("{}");
    shop.post("/steps/payment/pause", "").ok();
    IntStream.range(0, 6).forEach(number -> leave(order("open-" + number)));
  }

  /** With payment paused, the order stays open with its stock held. */
  private void leave(ObjectNode order) {
    String orderId = send(order);
    shop.awaitView(orderId, view -> view.path("waitingOn").asText().equals("payment"));
  }

  private void moveTo(int partitions) {
    eventually().until(this::nothingIsUnread);
    Map<String, JsonNode> before = answers();
    String folder = Folders.next().resolve("backup").toString();
    deployment.stopAll();
    deployment.run("backup", folder);
    restore(folder, partitions);
    startEverything();

    for (ObjectNode order : sent.values()) {
      Shop.Answer again = shop.post("/orders", order);
      assertThat(again.headers().firstValue("Idempotent-Replayed")).as(again.text()).isPresent();
      assertThat(shop.post("/orders", order.deepCopy().put("customer", "other")).status())
          .as("%s with other content", order.get("orderId"))
          .isEqualTo(409);
    }
    shop.post("/stock/MUG/adjustments", DELIVERY).ok();
    shop.post("/orders/partly/refunds", SMALL_REFUND).ok();
    answers().forEach((path, now) -> assertThat(now).as(path).isEqualTo(before.get(path)));
  }

  private boolean nothingIsUnread() {
    return json(deployment.run("topics", "lag", "--json")).findValues("lag").stream()
        .allMatch(lag -> lag.asLong() == 0);
  }

  private Map<String, JsonNode> answers() {
    List<String> paths =
        new ArrayList<>(
            List.of(
                "/orders?limit=1000",
                "/orders?customer=regular",
                "/stock",
                "/stock?warehouse=kyoto",
                "/status/stock",
                "/status/orders",
                "/products",
                "/questions/settings",
                "/questions/usage?by=product",
                "/questions/usage?by=question"));
    sent.keySet().forEach(orderId -> paths.add("/orders/" + orderId + "/events"));
    Map<String, JsonNode> answers = new TreeMap<>();
    paths.forEach(path -> answers.put(path, shop.get(path).ok()));
    answers.put("paused", shop.get("/status/steps/payment").ok().get("paused"));
    answers.put("the providers", sandbox.get("/sandbox/ledger").ok());
    ObjectNode audit = (ObjectNode) deployment.audit();
    // Records have new partitions and offsets.
    audit.findParents("position").forEach(parent -> ((ObjectNode) parent).remove("position"));
    audit.remove(List.of("asOf", "partitions"));
    audit.forEachEntry((field, value) -> answers.put("the audit's " + field, value));
    return answers;
  }

  private void carryToTheirEnd() {
    shop.post("/steps/payment/resume", "").ok();
    shop.post("/orders/stuck/retry", "").ok();
    shop.post("/orders/transfer/paid", Map.of("reference", "BANK-1")).ok();
    payAsTheBuyer();
    sent.keySet().stream()
        .filter(orderId -> orderId.matches("open-.*|later-.*|buyer|transfer"))
        .forEach(id -> shop.awaitView(id, view -> view.get("status").asText().equals("COMPLETED")));
    shop.awaitView("stuck", view -> view.at("/money/refunded").asLong() == 5000);
    shop.waiting().post("/orders/undispatched-0/dispatch", "").ok();
    shop.waiting().post("/orders/undispatched-2/cancel", "").ok();

    assertThat(shop.post("/customers/regular/erase", "").ok().get("erased")).hasSize(6);
    assertThat(ledger("charges")).doesNotHaveDuplicates();
    assertThat(ledger("refunds"))
        .containsExactlyInAnyOrder(
            "cancelled", "partly", "two-warehouses", "stuck", "undispatched-2");
    eventually().until(() -> deployment.audit().get("verdict").asText(), "balanced"::equals);
    long sold =
        each(shop.get("/orders?limit=1000").ok().get("orders"))
            .filter(view -> view.get("status").asText().matches("COMPLETED|DISPATCHED"))
            .count();
    eventually().until(() -> shop.available("MUG"), available -> available == 107 - sold);
    assertThat(shop.available("POT?warehouse=kyoto")).isEqualTo(50 - 12);
  }

  /** Under a new prefix, so that nothing of the old shop is left but the backup. */
  private String restore(String folder, int partitions) {
    deployment.with("topics.prefix", "restored-" + UUID.randomUUID() + ".");
    deployment.settings.remove("topics.partitions");
    String said = deployment.run("restore", folder, "--partitions", Integer.toString(partitions));
    assertThat(deployment.kafka().prepareTopics()).isEqualTo(partitions);
    return said;
  }

  private static ObjectNode order(String orderId) {
    return Shop.order(orderId, "MUG", 1);
  }

  private static ObjectNode fromTwoWarehouses(String orderId) {
    ObjectNode order = order(orderId);
    order
        .withArray("lines")
        .addObject()
        .put("sku", "POT")
        .put("quantity", 1)
        .put("warehouse", "kyoto");
    return order;
  }

  private String send(ObjectNode order) {
    String orderId = order.get("orderId").asText();
    sent.put(orderId, order);
    shop.post("/orders", order).ok();
    return orderId;
  }

  private void end(ObjectNode order) {
    sent.put(order.get("orderId").asText(), order);
    shop.place(order);
  }

  private static boolean hasEnded(JsonNode view) {
    return !view.get("status").asText().matches("PENDING|COMPENSATING");
  }

  private static boolean atRest(JsonNode view) {
    return view.get("needsAttention").asBoolean()
        || (hasEnded(view) && view.get("outstanding").isEmpty());
  }

  private List<String> ledger(String list) {
    return sandbox.ledger(list, "").stream().map(entry -> entry.get("orderId").asText()).toList();
  }

  private static JsonNode json(String text) {
    return Json.read(text.getBytes(UTF_8), JsonNode.class);
  }
}
