package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static dev.roundtrip.system.Shop.unshippable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.system.RoundtripProcess;
import dev.roundtrip.system.Shop;
import java.io.IOException;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each service in a process of its own, from its own artifact, as docker-compose.yml runs it. */
class ComposeTest {
  private static Compose compose;

  @BeforeAll
  static void up() throws IOException {
    Packaged.assumeBuilt();
    compose = new Compose();
    compose.up();
    for (var service : compose.running.entrySet()) {
      service.getValue().awaitOutput("is ready at");
      eventually().until(() -> compose.healthy(service.getKey()));
    }
  }

  @AfterAll
  static void down() {
    Optional.ofNullable(compose).ifPresent(Compose::close);
  }

  private static Shop as(String role, String service) {
    return new Shop(
        compose.url(service), "Authorization", "Bearer " + compose.secrets.get(role + "_TOKEN"));
  }

  @Test
  void everyContainerHasAHealthCheckAndListensOnLoopbackAlone() {
    assertThat(compose.services)
        .hasSize(9)
        .allSatisfy(
            service -> {
              assertThat(service.has("healthcheck")).isTrue();
              assertThat(service.get("ports"))
                  .allMatch(port -> port.toString().contains("127.0.0.1"));
            });
  }

  @Test
  void questionsAreAnsweredAndSchemasAreServedToTheKafkaUi() {
    JsonNode answer =
        as("STOREFRONT", "qa")
            .post("/questions", Map.of("productId", "MUG", "question", "Is it blue?"))
            .ok();
    JsonNode ui = compose.services.at("/kafka-ui/environment");
    String login = "kafka-ui:" + ui.get("KAFKA_CLUSTERS_0_SCHEMAREGISTRYAUTH_PASSWORD").asText();
    Shop registry =
        new Shop(
            compose.url("order"),
            "Authorization",
            "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));

    assertThat(answer.get("source").asText()).isEqualTo("MODEL");
    assertThat(registry.get("/registry/subjects").text()).contains("roundtrip.orders-value");
  }

  @Test
  void ordersAreLoggedWithoutSecretsAndFinishedOnSigterm() throws IOException {
    Shop storefront = as("STOREFRONT", "order");
    Shop sandbox = as("OPERATOR", "sandbox");
    as("OPERATOR", "inventory").setStock("MUG", 10);
    storefront.place(unshippable(order("ORD-1", "MUG", 1)));
    sandbox.faults("{'label': {'latencyMs': 1000}}");
    var inHand = storefront.waiting().send("POST", "/orders", order("ORD-2", "MUG", 1));
    eventually().until(() -> !sandbox.ledger("charges", "ORD-2").isEmpty());

    compose.running.get("order").stop();

    assertThat(inHand.join().ok().get("status").asText()).isEqualTo("COMPLETED");
    assertThat(compose.healthy("order")).isFalse();
    for (String service : Deployment.ORDER_SERVICES) {
      RoundtripProcess process = compose.running.get(service).awaitOutput("ORD-2");
      assertThat(process.output().lines().filter(line -> !line.startsWith("WARNING: ")))
          .map(line -> Json.read(line.getBytes(UTF_8), JsonNode.class).path("orderId").asText())
          .contains("ORD-1", "ORD-2");
      assertThat(process.output())
          .doesNotContain("Test Customer", "1-1 Test", "Tokyo", "pm_card", "sk_test")
          .doesNotContain(compose.secrets.values().toArray(String[]::new));
    }
    compose.running.put(
        "order", RoundtripProcess.of(compose.container("order")).awaitOutput("is ready at"));
  }

  @Test
  void aServiceSaysWhatItLacksAndExits() throws IOException {
    ProcessBuilder payment = compose.container("payment");
    payment.environment().remove("ROUNDTRIP_AUTH_AUDITOR");

    try (RoundtripProcess process = RoundtripProcess.of(payment)) {
      assertThat(process.exitStatus()).isEqualTo(2);
      assertThat(process.output()).contains("auth.auditor").hasLineCount(1);
    }
  }
}
