package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Formats;
import dev.roundtrip.cli.Roundtrip;
import dev.roundtrip.runtime.Upgrade;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.system.Shop;
import dev.roundtrip.system.deploy.Deployment.Instance;
import dev.roundtrip.topics.Kafka;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** How an installation's format is finished, and what a release does with a later one. */
class UpgradeTest {
  private static final int LATER = Formats.CURRENT + 1;

  private final Deployment deployment = Deployment.onOnePartition();
  private final Kafka kafka = deployment.kafka();

  @AfterEach
  void stop() {
    deployment.close();
  }

  @Test
  void aNewInstallationIsFinishedForEveryServiceThatStartsAtOnce() {
    List<Kafka> services = Stream.generate(deployment::kafka).limit(4).toList();

    services.stream()
        .map(
            each ->
                CompletableFuture.runAsync(each::prepareTopics, task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(services).allMatch(each -> each.finishedFormat().get() == Formats.CURRENT);
  }

  @Test
  void featuresWaitUntilNoOlderInstanceRunsAndAnOperatorFinishes() throws Exception {
    // As the release before leaves it: with schemas, and with no finished format.
    seed(kafka.named(Topics.SCHEMAS), "900", Topics.STEPS.codec().schema().toString());
    Instance order = deployment.start("order").ready();
    kafka.prepareTopics();
    Upgrade elsewhere = new Upgrade(kafka.finishedFormat());
    assertThatThrownBy(() -> elsewhere.require(Formats.CURRENT, "A refund"))
        .isInstanceOfSatisfying(
            Problem.class, problem -> assertThat(problem.status()).isEqualTo(409))
        .hasMessageContaining("roundtrip upgrade finish");
    assertThat(run(order, "status")).contains("unfinished");
    ObjectNode transfer =
        Shop.order("T", "mug", 1)
            .putPOJO("payment", Map.of("mode", "transfer"))
            .without("paymentMethod");
    assertThat(order.shop().post("/orders", transfer).status()).isEqualTo(409);
    assertThat(
            order
                .shop()
                .post("/orders", Shop.order("M", "mug", 1).putPOJO("metadata", Map.of("cart", "7")))
                .status())
        .isEqualTo(409);
    assertPartsWait(order.shop());

    try (var unused = memberOf("payment-service")) {
      assertThat(run(order, "upgrade", "finish"))
          .contains("not finished", kafka.named("payment-service on "));
    }
    assertThat(kafka.finishedFormat().refresh()).isEqualTo(Formats.FIRST);
    try (var unused = memberOf("the-shops-own-reader")) {
      assertThat(run(order, "upgrade", "finish")).contains("format 2 is finished");
    }

    eventually().until(() -> elsewhere.finished(Formats.CURRENT));
    elsewhere.require(Formats.CURRENT, "A refund");
    assertThat(run(order, "status")).doesNotContain("unfinished");
    order.shop().post("/orders", transfer).ok();
  }

  private static void assertPartsWait(Shop shop) {
    Object lines = List.of(Map.of("sku", "mug", "quantity", 1));
    ObjectNode plain = Shop.order("P", "mug", 2);
    shop.post("/orders", plain).ok();
    Map.<String, Object>of(
            "/P/cancel", Map.of("id", "a", "lines", lines, "amount", 1),
            "/P/refunds", Map.of("id", "a", "amount", 1),
            "/P/returns", Map.of("id", "a", "lines", lines, "amount", 1),
            "/P/address", Map.of("id", "a", "shippingAddress", plain.get("shippingAddress")),
            "/P/parcels", Map.of("id", "a"),
            "/P/parcels/1/void", "",
            "/P/dispatch", Map.of("carrier", "Own", "trackingCode", "1"),
            "", Shop.order("L", "mug", 1).putPOJO("shipping", Map.of("label", "packing")))
        .forEach(
            (path, body) ->
                assertThat(shop.post("/orders" + path, body).text())
                    .as(path)
                    .contains("409", "upgrade finish"));
  }

  @Test
  void aServiceThatMeetsALaterReleasesValueWaitsAndSaysSo() throws Exception {
    deployment.stop(deployment.start("order").ready());
    try (var admin = kafka.admin()) {
      String changelog =
          admin.listTopics().names().get().stream()
              .filter(
                  topic ->
                      topic.startsWith(kafka.named("order-service-"))
                          && topic.endsWith("-changelog"))
              .findFirst()
              .orElseThrow();
      write(changelog, "order/LATER", "v" + LATER + " {}");
    }
    Instance order = deployment.start("order");

    eventually()
        .untilAsserted(
            () -> {
              var unused = order.shop().send("GET", "/orders/LATER", "");
              assertThat(order.shop().get("/health/ready").text())
                  .contains("DOWN", "table order is in format " + LATER);
            });
  }

  @Test
  void aReleaseDoesNotStartInAnInstallationOfALaterFormat() throws Exception {
    seed(kafka.named(Topics.SCHEMAS), "format-" + LATER, "{}");
    Thread starting = new Thread(kafka::prepareTopics);
    starting.start();

    eventually().until(() -> kafka.finishedFormat().get() == LATER);
    starting.join(1000);

    assertThat(starting.isAlive()).isTrue();
    kafka.finishedFormat().stopFollowing();
    starting.interrupt();
  }

  /** A member that names no format, as those of format 1 do not. */
  private KafkaConsumer<byte[], byte[]> memberOf(String group) {
    Map<String, Object> config = kafka.clientConfig();
    config.put("group.id", kafka.named(group));
    var member =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    member.subscribe(List.of(kafka.named(Topics.INVENTORY)));
    eventually()
        .pollInSameThread()
        .until(
            () -> member.poll(Duration.ofMillis(50)).isEmpty() && !member.assignment().isEmpty());
    return member;
  }

  private void seed(String topic, String key, String value) throws Exception {
    Map<String, String> config =
        Map.of(
            "cleanup.policy",
            "compact",
            "max.message.bytes",
            Integer.toString(Kafka.MAX_RECORD_BYTES));
    try (var admin = kafka.admin()) {
      admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1).configs(config))).all().get();
    }
    write(topic, key, value);
  }

  private void write(String topic, String key, String value) throws Exception {
    try (var writer = kafka.writer()) {
      writer.send(new ProducerRecord<>(topic, key, value.getBytes(UTF_8))).get();
    }
  }

  private static String run(Instance at, String... command) {
    StringWriter said = new StringWriter();
    Roundtrip.run(
        new PrintWriter(said),
        new PrintWriter(said),
        Stream.concat(
                Stream.of(command),
                Stream.of("--url", at.shop().url(), "--token", Deployment.OPERATOR))
            .toArray(String[]::new));
    return said.toString();
  }
}
