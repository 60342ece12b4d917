package dev.roundtrip.system.steps;

import static dev.roundtrip.system.Shop.each;
import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.cli.server.Applications;
import dev.roundtrip.cli.server.Dev;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.sandbox.Sandbox;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * A shop's data folder is copied, the shop goes on, and then it starts from the copy. Nothing tells
 * its services so. The providers are reached over HTTP, and their keys have lapsed meanwhile.
 */
class RestoredFromDisksTest {
  private static final String LONG_ID = "a-parcel-whose-id-no-carrier-has-room-for";

  private static Host providersHost;
  private static Shop providers;
  private static ShopsEndpoint endpoint;
  private static Dev dev;
  private static Shop shop;
  private static String causeWhileDown;
  private static Shop.Answer earlyDispatch;
  private static JsonNode earlyOrder;
  private static Shop.Answer dispatchWithoutProviders;
  private static JsonNode orderWithoutProviders;

  @BeforeAll
  static void forgetADay() throws IOException {
    providersHost = Host.listen(Settings.of(Map.of()), 0);
    providersHost.run(List.of(Sandbox.open(providersHost, Folders.next())));
    providers = new Shop("http://" + providersHost.address());
    endpoint = new ShopsEndpoint(ShopsEndpoint.Flaw.NONE);
    Settings settings =
        withPoints("inventory,payment,points,shipping")
            .with("topics.partitions", "2")
            .with("payment.url", providers.url())
            .with("payment.key", "sk_test_any")
            .with("payment.rate", "500")
            .with("shipping.url", providers.url())
            .with("shipping.key", "any")
            .with("shipping.rate", "500");
    Path copy =
        copyOfAShopThatWentOn(settings, RestoredFromDisksTest::begin, RestoredFromDisksTest::goOn);
    providers.post("/sandbox/clock", Map.of("advance", "25h")).ok();

    providers.faults("{'events': {'mode': 'down'}, 'scans': {'mode': 'down'}}");
    dev = Dev.start(settings, copy, 0, 0);
    shop = new Shop(dev.url());
    causeWhileDown = shop.get("/health/ready").json().at("/waiting/payment").asText();
    CompletableFuture<Shop.Answer> dispatch = shop.send("POST", "/orders/CANCELLED/dispatch", "");
    shop.post("/orders", order("AGAIN", "MUG", 2)).ok();
    eventually().until(() -> shop.get("/steps/payment/orders/AGAIN").status() == 200);
    dispatchWithoutProviders = shop.post("/orders/NO-PROVIDER/dispatch", "");
    orderWithoutProviders =
        shop.waiting().post("/orders", withoutProviders("NO-PROVIDER-2")).json();
    providers.faults("{}");
    earlyDispatch = dispatch.join();
    eventually().until(() -> shop.get("/health/ready").status() == 200);
    earlyOrder = shop.place(order("AGAIN", "MUG", 2));
  }

  private static void begin(Shop first) {
    place(first, "CANCELLED", "VOIDED", "REFUNDED", "PARTS", "UNTOUCHED", "DISPUTED");
    first.place(withoutProviders("NO-PROVIDER"));
  }

  /** It costs nothing, and has nothing to send. */
  private static ObjectNode withoutProviders(String orderId) {
    ObjectNode order = order(orderId, "GIFT", 1).put("amount", 0);
    order.withObject("/lines/0").put("goods", false);
    return order;
  }

  private static void goOn(Shop live) {
    live.place(order("DECLINED", "MUG", 2).put("paymentMethod", Shop.DECLINED_CARD));
    live.setStock("POT", 1);
    live.place(order("DELIVERED-SINCE", "POT", 1));
    String disputed = live.view("DISPUTED").get("paymentId").asText();
    providers.post("/sandbox/payments/" + disputed + "/dispute", "").ok();
    place(live, "AGAIN", "DEARER", "NEVER-AGAIN", "UNDONE", "SPLIT");
    post(live, "CANCELLED/cancel", "");
    post(live, "UNDONE/cancel", "");
    post(live, "VOIDED/parcels/1/void", "");
    post(live, "REFUNDED/refunds", "{'id': 'all', 'amount': 5000}");
    post(live, "AGAIN/refunds", "{'id': 'r', 'amount': 100}");
    post(live, "PARTS/refunds", "{'id': 'r1', 'amount': 700}");
    post(live, "PARTS/refunds", "{'id': 'r2', 'amount': 300}");
    split(live);
  }

  private static void split(Shop at) {
    post(at, "SPLIT/parcels/1/void", "");
    post(at, "SPLIT/parcels", "{'id': '" + LONG_ID + "'}");
    post(at, "SPLIT/dispatch", "");
    post(
        at,
        "SPLIT/returns",
        "{'id': 'back', 'label': true, 'amount': 0, 'lines': [{'sku': 'MUG', 'quantity': 1}]}");
    eventually()
        .until(
            () -> at.eventTypes("SPLIT").stream().filter("ShipmentArranged"::equals).count() == 3);
  }

  @AfterAll
  static void close() {
    dev.close();
    endpoint.close();
    providersHost.close();
  }

  @Test
  void aProviderThatIsDownIsNamedAndNothingSlipsThroughMeanwhile() {
    assertThat(causeWhileDown).contains("waiting for its provider (http_503)");
    assertThat(earlyDispatch.status()).as(earlyDispatch.text()).isIn(409, 503);
    assertThat(shop.eventTypes("CANCELLED")).doesNotContain("Dispatched");
    assertThat(earlyOrder.get("status").asText()).isEqualTo("COMPLETED");
    assertThat(providers.ledger("charges", "AGAIN"))
        .singleElement()
        .matches(it -> it.get("id").equals(earlyOrder.get("paymentId")));
    assertThat(providers.ledger("labels", "AGAIN"))
        .singleElement()
        .matches(it -> it.get("id").equals(earlyOrder.get("shipmentId")));
    assertThat(endpoint.effectsOn("AGAIN")).containsExactly("points done");
    shop.awaitView("AGAIN", view -> view.at("/money/refunded").asLong() == 100);
  }

  @Test
  void aProviderThatIsDownHoldsUpNoOrderThatItHasNoPartIn() {
    assertThat(dispatchWithoutProviders.status())
        .as(dispatchWithoutProviders.text())
        .isEqualTo(200);
    assertThat(orderWithoutProviders.get("status").asText()).isEqualTo("COMPLETED");
  }

  @Test
  void aDeclinedOrderFailsAgainThoughItsCardWouldNowPay() {
    JsonNode again = shop.place(order("DECLINED", "MUG", 2));

    assertThat(again.get("status").asText()).isEqualTo("FAILED");
    assertThat(shop.eventTypes("DECLINED")).doesNotContain("Charged");
    assertThat(providers.ledger("charges", "DECLINED")).isEmpty();
    assertThat(forgotten(shop, "payment")).doesNotContain("DECLINED");
  }

  @Test
  void theChargeOfAnOrderThatNowLacksItsStockReachesAPersonAndIsNotRefunded() {
    JsonNode again = shop.place(order("DELIVERED-SINCE", "POT", 1));

    assertThat(again.get("status").asText()).isEqualTo("FAILED");
    // Payment has heard of the failure once it has worked on a later order of each partition.
    place(shop, "LATER-1", "LATER-2", "LATER-3", "LATER-4");
    assertThat(forgotten(shop, "payment")).contains("DELIVERED-SINCE");
    assertThat(providers.ledger("refunds", "DELIVERED-SINCE")).isEmpty();
  }

  @Test
  void onlyAnOrderThatStillStandsAtItsProvidersIsDispatched() {
    assertThat(shop.post("/orders/VOIDED/dispatch", "").text()).contains("label as void");
    assertThat(shop.post("/orders/VOIDED/parcels/1/dispatch", "").status()).isEqualTo(409);
    assertThat(shop.post("/orders/REFUNDED/dispatch", "").text()).contains("has been refunded");
    assertThat(shop.post("/orders/DISPUTED/dispatch", "").text()).contains("dispute");
    assertThat(post(shop, "UNTOUCHED/dispatch", "").get("status").asText()).isEqualTo("DISPATCHED");

    assertThat(post(shop, "CANCELLED/cancel", "").get("status").asText()).isEqualTo("CANCELLED");
    assertThat(providers.ledger("refunds", "CANCELLED")).hasSize(1);
    assertThat(shop.place(order("UNDONE", "MUG", 2)).at("/code").asText())
        .isEqualTo("undone_at_provider");
    assertThat(providers.ledger("charges", "UNDONE")).hasSize(1);
  }

  @Test
  void aChargeThatNoOrderCanAdoptReachesAPerson() {
    JsonNode dearer = shop.place(order("DEARER", "MUG", 2).put("amount", 6000));
    assertThat(dearer.at("/code").asText()).isEqualTo("done_before_restore");
    assertThat(providers.ledger("charges", "DEARER")).hasSize(1);

    assertThat(forgotten(shop, "payment"))
        .contains("DEARER", "NEVER-AGAIN")
        .doesNotContain("AGAIN", "UNDONE", "UNTOUCHED");
    assertThat(forgotten(shop, "shipping")).contains("NEVER-AGAIN").doesNotContain("UNDONE");
    Printed status = Printed.by("status", "--url", dev.url());
    assertThat(status.status()).isEqualTo(1);
    assertThat(status.text()).contains("roundtrip forgotten payment");

    assertThat(
            Printed.by("forgotten", "payment", "--settle", "NEVER-AGAIN", "--url", dev.url())
                .text())
        .contains("1 settled");
    assertThat(Printed.by("forgotten", "payment", "--url", dev.url()).text())
        .contains("DEARER")
        .doesNotContain("NEVER-AGAIN");
  }

  @Test
  void aRefundThatIsSentAgainIsNotPaidAgainWhateverItsNumber() {
    assertThat(shop.view("PARTS").at("/money/refunded").asLong()).isEqualTo(1000);

    // It takes the number that r1 had.
    post(shop, "PARTS/refunds", "{'id': 'new', 'amount': 700}");
    post(shop, "PARTS/refunds", "{'id': 'r1', 'amount': 700}");
    JsonNode view = post(shop, "PARTS/refunds", "{'id': 'r2', 'amount': 400}");

    assertThat(each(view.get("changes")).limit(2))
        .allMatch(it -> it.get("status").asText().equals("DONE"));
    assertThat(view.at("/attention/0/trouble").asText()).isEqualTo("refunded_by_hand");
    assertThat(view.at("/money/refunded").asLong()).isEqualTo(1700);
    assertThat(providers.ledger("refunds", "PARTS"))
        .map(it -> it.get("amount").asLong())
        .containsExactly(700L, 300L, 700L);
  }

  @Test
  void parcelsAndReturnsThatAreSentAgainKeepTheirLabels() {
    assertThat(shop.place(order("SPLIT", "MUG", 2)).get("status").asText()).isEqualTo("COMPLETED");
    assertThat(shop.post("/orders/SPLIT/dispatch", "").status()).isEqualTo(409);

    split(shop);

    assertThat(providers.ledger("labels", "SPLIT")).hasSize(3);
    assertThat(providers.ledger("refunds", "SPLIT")).isEmpty();
    assertThat(forgotten(shop, "shipping")).doesNotContain("SPLIT");
    Printed audit =
        Printed.by("audit", "--json", "--set", "kafka.bootstrap.servers=" + dev.kafka());
    assertThat(Json.read(audit.text().getBytes(UTF_8), JsonNode.class).get("findings"))
        .as(audit.text())
        .isEmpty();
  }

  @Test
  void whatWasLearntCanBeDerivedFromTheRecord() {
    Settings kafka = Settings.of(Map.of("kafka.bootstrap.servers", dev.kafka()));
    eventually()
        .untilAsserted(() -> assertThat(Applications.differences(kafka, Folders.next())).isEmpty());
  }

  @Tag("heavy")
  @Test
  void endpointsOfTheShopsOwnAreSafeWithoutAListing() throws IOException {
    Settings settings = withPoints("inventory,payment,shipping");
    for (String step : List.of("payment", "shipping")) {
      settings =
          settings
              .with(step + ".protocol", "http")
              .with(step + ".url", endpoint.url())
              .with(step + ".key", ShopsEndpoint.KEY);
    }
    Path copy =
        copyOfAShopThatWentOn(
            settings,
            before -> place(before, "OWN-CANCELLED", "OWN-UNTOUCHED"),
            live -> {
              place(live, "OWN-AGAIN");
              post(live, "OWN-CANCELLED/cancel", "");
            });
    try (Dev restored = Dev.start(settings, copy, 0, 0)) {
      Shop own = new Shop(restored.url());

      assertThat(own.post("/orders/OWN-CANCELLED/dispatch", "").status()).isEqualTo(409);
      assertThat(own.eventTypes("OWN-CANCELLED")).contains("RefundFound", "ShipmentCancelled");
      assertThat(own.post("/orders/OWN-UNTOUCHED/dispatch", "").status()).isEqualTo(200);
      assertThat(own.place(order("OWN-AGAIN", "MUG", 2)).at("/code").asText())
          .isEqualTo("done_before_restore");
      assertThat(endpoint.effectsOn("OWN-AGAIN")).containsExactly("payment done", "shipping done");
      assertThat(forgotten(own, "payment")).containsExactly("OWN-AGAIN");
    }
  }

  @Tag("heavy")
  @Test
  void aShopThatTakesOnlyTransfersRestartsAndDispatchesWithoutItsProvider() throws IOException {
    Settings settings =
        Settings.of(
            Map.of(
                "payment.url", providers.url(),
                "payment.key", "sk_test_any",
                "shipping.protocol", "manual"));
    Path data = Folders.next();
    providers.faults("{'events': {'mode': 'down'}}");
    try {
      try (Dev first = Dev.start(settings, data, 0, 0)) {
        Shop before = new Shop(first.url());
        before.setStock("MUG", 1);
        before.waiting().post("/orders", transfer("TRANSFER")).ok();
        post(before, "TRANSFER/paid", "{'reference': 'BANK-1'}");
        before.awaitView("TRANSFER", view -> view.get("status").asText().equals("COMPLETED"));
      }
      try (Dev second = Dev.start(settings, data, 0, 0)) {
        Shop after = new Shop(second.url());

        after.get("/health/ready").ok();
        assertThat(post(after, "TRANSFER/dispatch", "").get("status").asText())
            .isEqualTo("DISPATCHED");
      }
    } finally {
      providers.faults("{}");
    }
  }

  @Tag("heavy")
  @Test
  void ordersThatShippedAfterTheSnapshotCompleteAgainThoughTheirHoldsHaveRunOut()
      throws IOException {
    try (Host ownProviders = Host.listen(Settings.of(Map.of()), 0)) {
      ownProviders.run(List.of(Sandbox.open(ownProviders, Folders.next())));
      shipOpenOrdersAndForgetIt(new Shop("http://" + ownProviders.address()));
    }
  }

  private static void shipOpenOrdersAndForgetIt(Shop sandbox) throws IOException {
    // Longer than a quick restart, so that no start in between can find it expired.
    Duration hold = Duration.ofSeconds(65);
    Settings settings =
        Settings.of(
            Map.of(
                "inventory.hold",
                hold.toSeconds() + "s",
                "topics.partitions",
                "2",
                "payment.url",
                sandbox.url(),
                "payment.key",
                "sk_test_any",
                "shipping.url",
                sandbox.url(),
                "shipping.key",
                "any"));
    List<String> open = List.of("OPEN-CHARGED", "OPEN-RESERVED", "OPEN-TRANSFER");
    Consumer<Shop> shipAll =
        at -> {
          at.post("/steps/payment/resume", "").ok();
          at.post("/steps/shipping/resume", "").ok();
          at.post("/orders/OPEN-TRANSFER/paid", Map.of("reference", "BANK-1")).ok();
          for (String orderId : open) {
            at.awaitView(orderId, view -> !view.get("status").asText().equals("PENDING"));
            assertThat(at.view(orderId).get("status").asText())
                .as("%s", at.view(orderId))
                .isEqualTo("COMPLETED");
            post(at, orderId + "/dispatch", "");
          }
        };
    Path copy =
        copyOfAShopThatWentOn(
            settings,
            before -> {
              leaveWaitingOn("shipping", before, order("OPEN-CHARGED", "MUG", 1));
              leaveWaitingOn("payment", before, order("OPEN-RESERVED", "MUG", 1));
              before.waiting().post("/orders", transfer("OPEN-TRANSFER")).ok();
            },
            shipAll);
    Instant runOut = Files.getLastModifiedTime(copy).toInstant().plus(hold);
    eventually()
        .atMost(hold.multipliedBy(2))
        .until(() -> SteadyClock.SYSTEM.millis() > runOut.toEpochMilli());

    try (Dev restored = Dev.start(settings, copy, 0, 0)) {
      Shop after = new Shop(restored.url());
      shipAll.accept(after);

      assertThat(after.available("MUG")).isEqualTo(97);
      assertThat(sandbox.ledger("refunds", "OPEN-")).isEmpty();
      assertThat(sandbox.ledger("charges", "OPEN-")).hasSize(2);
      assertThat(sandbox.ledger("labels", "OPEN-")).hasSize(3);
    }
  }

  private static void leaveWaitingOn(String step, Shop at, ObjectNode order) {
    at.post("/steps/" + step + "/pause", "").ok();
    at.post("/orders", order).ok();
    at.awaitView(
        order.get("orderId").asText(), view -> view.path("waitingOn").asText().equals(step));
  }

  private static ObjectNode transfer(String orderId) {
    ObjectNode transfer = order(orderId, "MUG", 1).without("paymentMethod");
    transfer.putObject("payment").put("mode", "transfer");
    return transfer;
  }

  private static Settings withPoints(String route) {
    return Settings.of(
        Map.of(
            "order.route",
            route,
            "steps.points.url",
            endpoint.url(),
            "steps.points.key",
            ShopsEndpoint.KEY));
  }

  private static Path copyOfAShopThatWentOn(
      Settings settings, Consumer<Shop> before, Consumer<Shop> after) throws IOException {
    Path data = Folders.next();
    Path copy = Folders.next().resolve("copy");
    try (Dev first = Dev.start(settings, data, 0, 0)) {
      new Shop(first.url()).setStock("MUG", 100);
      before.accept(new Shop(first.url()));
    }
    try (Stream<Path> files = Files.walk(data)) {
      for (Path file : files.toList()) {
        Files.copy(file, copy.resolve(data.relativize(file)));
      }
    }
    try (Dev second = Dev.start(settings, data, 0, 0)) {
      after.accept(new Shop(second.url()));
      assertThat(forgotten(new Shop(second.url()), "payment")).as("after a restart").isEmpty();
    }
    return copy;
  }

  private static void place(Shop at, String... orderIds) {
    assertThat(at.waiting().placeAll(Stream.of(orderIds).map(id -> order(id, "MUG", 2))))
        .allMatch(view -> view.get("status").asText().equals("COMPLETED"));
  }

  private static JsonNode post(Shop at, String path, String body) {
    return at.waiting().post("/orders/" + path, body.replace('\'', '"')).ok();
  }

  private static List<String> forgotten(Shop at, String step) {
    return each(at.get("/steps/" + step + "/forgotten").ok().get("effects"))
        .map(effect -> effect.get("orderId").asText())
        .toList();
  }
}
