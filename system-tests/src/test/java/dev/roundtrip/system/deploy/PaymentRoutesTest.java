package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Hmac;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.sandbox.stripe.StripeWebhookSender;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.Shop;
import dev.roundtrip.system.Shop.Answer;
import dev.roundtrip.system.TopicRecords;
import dev.roundtrip.system.deploy.Deployment.Instance;
import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.slf4j.LoggerFactory;

/**
 * A storefront and Stripe's webhooks, on two payment services that own a partition each. The feed
 * is down unless a test says otherwise, so that it cannot be what moves an order.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PaymentRoutesTest {
  private static final String SECRET = "whsec_new";
  private static final String WAREHOUSE = "the-token-of-the-warehouse";
  private static final Path KAFKA_FOLDER = Folders.next();
  private static final Logger OURS = (Logger) LoggerFactory.getLogger("dev.roundtrip");
  private static final Logger ROOT = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
  private static final Queue<String> LOG = new ConcurrentLinkedQueue<>();
  private static final AppenderBase<ILoggingEvent> LOG_READER =
      new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent line) {
          LOG.add(line.getFormattedMessage() + line.getKeyValuePairs());
          LOG.add(ThrowableProxyUtil.asString(line.getThrowableProxy()));
        }
      };

  private static EmbeddedBroker broker;
  private static Deployment deployment;
  private static List<Instance> instances;
  private static Shop shop;
  private static Shop sandbox;

  /** An order that waits for its buyer. */
  private record Waiting(String orderId, String paymentId) {
    void pay(String method) {
      sandbox.post("/sandbox/payments/" + paymentId + "/pay", Map.of("paymentMethod", method)).ok();
    }

    void completes() {
      shop.awaitView(orderId, view -> view.get("status").asText().equals("COMPLETED"));
      assertThat(sandbox.ledger("charges", orderId)).hasSize(1);
    }
  }

  @BeforeAll
  static void start() throws IOException {
    broker = EmbeddedBroker.start(KAFKA_FOLDER, 0);
    deployment =
        new Deployment(broker.address())
            .with("topics.partitions", "2")
            .with("shipping.webhook-secret", SECRET)
            .with("auth.warehouse", WAREHOUSE)
            .with("payment.webhook-secret", "whsec_old, " + SECRET);
    instances = List.of(deployment.start(Deployment.ORDER_SERVICES), deployment.start("payment"));
    instances.forEach(Instance::ready);
    eventually().until(() -> instances.get(1).metric("roundtrip_partitions_owned") == 1);
    shop = instances.get(0).shop();
    sandbox = deployment.sandbox;
    shop.setStock("MUG", 100);
  }

  @AfterAll
  static void stop() {
    deployment.close();
    broker.close();
  }

  @BeforeEach
  void silenceTheFeed() {
    sandbox.faults("{'events': {'mode': 'down'}}");
    sandbox.put("/sandbox/webhook", "{}").ok();
  }

  @Test
  void aCheckMovesAnOrderOnEitherInstance() {
    for (Waiting order : onEachPartition("check")) {
      String check = "/payments/" + order.orderId() + "/check";
      order.pay(Shop.DECLINED_CARD);
      assertThat(storefront().post(check, "").ok().get("awaited").asBoolean()).isTrue();
      awaitRest(order);
      order.pay("pm_card_visa");
      storefront().post(check, "").ok();

      order.completes();
      assertThat(storefront().get("/payments/" + order.orderId()).status()).isEqualTo(409);
    }
    assertThat(storefront().get("/payments/none").status()).isEqualTo(404);
    assertThat(storefront().post("/payments/none/check", "").status()).isEqualTo(404);
  }

  @Test
  void aWebhookMovesAnOrderOnEitherInstance() {
    String hook = stranger().url() + "/hooks/stripe";
    sandbox.put("/sandbox/webhook", Map.of("url", hook, "secret", SECRET)).ok();

    for (Waiting order : onEachPartition("hook")) {
      order.pay("pm_card_visa");
      order.completes();
    }
  }

  @Test
  void aDisputesWebhookIsTracedToItsOrderOnEitherInstance() {
    for (Waiting order : onEachPartition("traced")) {
      String event =
          """
          {"type": "charge.dispute.created", "data": {"object": {"payment_intent": "%s"}}}"""
              .formatted(order.paymentId());

      JsonNode answer = hook(signed(SECRET, SteadyClock.now(), event), event).ok();

      assertThat(answer.get("awaited").asBoolean()).isTrue();
    }
  }

  @Test
  void shippingTakesOnlyASignedScanAndPrintsOnlyForTheWarehouse() {
    String shipmentId = shop.place(Shop.order("scanned", "MUG", 1)).get("shipmentId").asText();
    Shop stranger = new Shop(shop.url());

    assertThat(scanHook(SECRET, shipmentId).ok().get("ours").asBoolean()).isTrue();
    assertThat(scanHook(SECRET, "shp_0").ok().get("ours").asBoolean()).isFalse();
    assertThat(scanHook("guess", shipmentId).status()).isEqualTo(400);
    assertThat(shop.view("scanned").get("status").asText())
        .as("even a signed event is not believed")
        .isEqualTo("COMPLETED");
    assertThat(Stream.of(WAREHOUSE, Deployment.STOREFRONT))
        .map(
            token ->
                stranger.with("Authorization", "Bearer " + token).get("/labels/scanned/1").status())
        .containsExactly(200, 403);
  }

  private static Answer scanHook(String secret, String shipmentId) {
    String event =
        """
        {"result": {"status": "delivered", "shipment_id": "%s"}}"""
            .formatted(shipmentId);
    byte[] hash = Hmac.sha256(secret.getBytes(UTF_8), event.getBytes(UTF_8));
    return new Shop(shop.url())
        .with("X-Hmac-Signature", "hmac-sha256-hex=" + HexFormat.of().formatHex(hash))
        .post("/hooks/easypost", event);
  }

  @Test
  void withNeitherTheFeedFindsThePayment() {
    List<Waiting> orders = onEachPartition("feed");
    orders.forEach(order -> order.pay("pm_card_visa"));
    sandbox.faults("{}");

    orders.forEach(Waiting::completes);
  }

  @Test
  void aForgedOrReplayedWebhookChangesNothing() {
    Waiting order = waiting("forged");
    String event =
        """
        {"id": "evt_1", "type": "payment_intent.succeeded", "data": {"object": {"id": "%s",
         "status": "succeeded", "metadata": {"order_id": "forged", "payment_mode": "buyer"}}}}"""
            .formatted(order.paymentId());
    String genuine = signed(SECRET, Instant.now(), event);
    List<String> waited = shop.eventTypes("forged");
    long looks = looks();

    assertThat(
            List.of(
                stranger().post("/hooks/stripe", event),
                hook(signed("whsec_guess", Instant.now(), event), event),
                hook(signed(SECRET, Instant.now().minusSeconds(301), event), event),
                hook(genuine, event + " "),
                hook(signed(SECRET, Instant.now(), "{"), "{")))
        .map(Answer::status)
        .containsOnly(400);
    awaitRest(order);
    assertThat(looks()).isEqualTo(looks);

    hook(genuine, event).ok();
    awaitRest(order);
    assertThat(looks()).isGreaterThan(looks);
    assertThat(shop.eventTypes("forged"))
        .as("even a signed event is not believed")
        .isEqualTo(waited);

    order.pay("pm_card_visa");
    hook(genuine, event).ok();
    order.completes();
    List<String> paid = shop.eventTypes("forged");
    long looksBeforeReplay = looks();
    assertThat(hook(genuine, event).ok().get("awaited").asBoolean()).isFalse();
    // It prompts a look for refunds and disputes, which finds none.
    Shop.eventually().until(() -> looks() > looksBeforeReplay);
    assertThat(phase(order)).isEqualTo("DONE");
    assertThat(shop.eventTypes("forged")).isEqualTo(paid);
  }

  @Test
  void requestsThatComeTogetherShareACall() {
    Waiting order = waiting("crowd");
    sandbox.faults("{'events': {'mode': 'down'}, 'lookup': {'latencyMs': 500}}");
    long looks = looks();

    List<CompletableFuture<Answer>> asked =
        IntStream.range(0, 20)
            .boxed()
            .flatMap(
                each ->
                    Stream.of(
                        storefront().send("GET", "/payments/crowd", ""),
                        storefront().send("POST", "/payments/crowd/check", "")))
            .toList();
    asked.forEach(answer -> answer.join().ok());
    awaitRest(order);

    assertThat(looks() - looks).isBetween(2L, 19L);
  }

  @Test
  void whileStripeIsDownThePaymentIs503AndThenComes() {
    waiting("down");
    sandbox.faults("{'lookup': {'mode': 'down'}}");
    assertThat(storefront().get("/payments/down").status()).isEqualTo(503);

    silenceTheFeed();
    assertThat(storefront().get("/payments/down").ok().has("clientSecret")).isTrue();
  }

  /** It stops the services, so that their stores are on disk. */
  @Test
  @Order(Integer.MAX_VALUE)
  void noClientSecretIsInAnyTopicStoreOrLog() {
    Level usual = OURS.getLevel();
    OURS.setLevel(Level.TRACE);
    LOG_READER.start();
    ROOT.addAppender(LOG_READER);
    List<String> secrets;
    List<Waiting> orders = onEachPartition("secret");
    try {
      String hook = stranger().url() + "/hooks/stripe";
      sandbox.put("/sandbox/webhook", Map.of("url", hook, "secret", SECRET)).ok();
      sandbox.faults("{}");
      secrets = orders.stream().map(PaymentRoutesTest::secretOf).toList();
      orders.forEach(order -> order.pay("pm_card_visa"));
      orders.forEach(Waiting::completes);
      deployment.stopAll();
    } finally {
      ROOT.detachAppender(LOG_READER);
      OURS.setLevel(usual);
    }

    for (Path folder : List.of(KAFKA_FOLDER, instances.get(0).disk(), instances.get(1).disk())) {
      assertThat(Folders.filesWith(folder, List.of("secret-")))
          .as("the orders in " + folder)
          .isNotEmpty();
      assertThat(Folders.filesWith(folder, secrets)).isEmpty();
    }
    Map<String, String> places =
        Map.of("topics", recordsOfAllTopics(), "log", String.join("\n", LOG));
    places.forEach(
        (place, text) -> {
          assertThat(text.contains("secret-")).as("the orders are in " + place).isTrue();
          assertThat(secrets).as(place).noneMatch(text::contains);
        });
  }

  /** Only its random part, which compression leaves as it is. */
  private static String secretOf(Waiting order) {
    Answer answer = storefront().get("/payments/" + order.orderId());
    assertThat(answer.headers().firstValue("Cache-Control")).contains("no-store");
    assertThat(answer.ok().get("paymentId").asText()).isEqualTo(order.paymentId());
    String secret = answer.ok().get("clientSecret").asText();
    assertThat(
            sandbox.get("/sandbox/pay/" + order.paymentId() + "?client_secret=" + secret).status())
        .isEqualTo(200);
    return secret.substring(secret.lastIndexOf('_') + 1);
  }

  private static String recordsOfAllTopics() {
    StringBuilder all = new StringBuilder();
    for (var record : TopicRecords.of(deployment.kafka(), any -> true)) {
      all.append(record.key()).append(record.headers());
      all.append(record.value() == null ? "" : new String(record.value(), ISO_8859_1));
    }
    return all.toString();
  }

  private static List<Waiting> onEachPartition(String prefix) {
    return Stream.of(0, 1)
        .map(
            partition ->
                Stream.iterate(0, number -> number + 1)
                    .map(number -> prefix + "-" + number + ".")
                    .filter(id -> Kafka.partitionOf(id, 2) == partition)
                    .findFirst()
                    .orElseThrow())
        .map(PaymentRoutesTest::waiting)
        .toList();
  }

  private static Waiting waiting(String orderId) {
    ObjectNode order = Shop.order(orderId, "MUG", 1).without("paymentMethod");
    order.putObject("payment").put("mode", "buyer");
    shop.post("/orders", order).ok();
    return new Waiting(
        orderId, shop.awaitView(orderId, view -> view.has("awaiting")).get("paymentId").asText());
  }

  private static void awaitRest(Waiting order) {
    eventually().until(() -> phase(order), "AWAITING"::equals);
  }

  private static String phase(Waiting order) {
    return shop.get("/steps/payment/orders/" + order.orderId()).ok().get("phase").asText();
  }

  private static long looks() {
    return sandbox.get("/sandbox/calls").ok().get("lookup").asLong();
  }

  private static String signed(String secret, Instant time, String body) {
    return StripeWebhookSender.signature(secret, time, body.getBytes(UTF_8));
  }

  private static Answer hook(String signature, String body) {
    return stranger().with("Stripe-Signature", signature).post("/hooks/stripe", body);
  }

  private static Shop stranger() {
    return new Shop(instances.get(1).shop().url());
  }

  private static Shop storefront() {
    return stranger().with("Authorization", "Bearer " + Deployment.STOREFRONT);
  }
}
