package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.order;
import static dev.roundtrip.system.Shop.unshippable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.server.ServiceNames;
import dev.roundtrip.runtime.http.Api.Served;
import dev.roundtrip.runtime.serve.Server;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.Shop;
import dev.roundtrip.system.deploy.Deployment.Instance;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every route of every service, found by asking the server: none can be forgotten. */
class RoutesTest {
  private static Deployment deployment;
  private static Instance all;
  private static List<Served> routes;

  @BeforeAll
  static void start() {
    deployment = Deployment.onOnePartition();
    all = deployment.start("order", "inventory", "payment", "shipping", "qa").ready();
    routes = all.server().host().operations();
  }

  @AfterAll
  static void stop() {
    deployment.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "Bearer",
        "Bearer wrong",
        "Bearer ada",
        "Bearer operator-secre",
        "operator-secret"
      })
  void withoutAGoodTokenOnlyHealthAndTheDescriptionAnswer(String authorization) {
    Shop stranger = new Shop(all.shop().url());

    assertThat(
            notRefusedWith(
                401,
                authorization.isEmpty() ? stranger : stranger.with("Authorization", authorization)))
        .containsExactlyInAnyOrder("GET /health/live", "GET /health/ready", "GET /openapi.json");
  }

  @Test
  void aStorefrontPlacesAndReadsOrdersAndAsksQuestions() {
    assertThat(allowed(Deployment.STOREFRONT))
        .containsExactlyInAnyOrder(
            "POST /orders",
            "GET /orders/{id}",
            "GET /orders/{id}/events",
            "GET /payments/{orderId}",
            "POST /payments/{orderId}/check",
            "GET /stock/{sku}",
            "POST /questions",
            "POST /questions/permits",
            "GET /quick-replies");
  }

  @Test
  void anAuditorOnlyReads() {
    assertThat(allowed(Deployment.AUDITOR))
        .contains("GET /orders", "GET /metrics", "GET /questions/usage")
        // These take a body, and change nothing.
        .filteredOn(
            route ->
                !route.startsWith("POST /registry/") && !route.equals("POST /questions/analysis"))
        .allMatch(route -> route.startsWith("GET "));
  }

  @Test
  void anEditorSeesNoOrderAndNoStock() {
    assertThat(allowed(Deployment.EDITOR))
        .contains("PUT /products/{id}")
        .allMatch(route -> route.matches("\\w+ /(questions|products|quick-replies).*"));
  }

  @Test
  void anOperatorMayCallEverything() {
    assertThat(notRefusedWith(403, all.shop())).hasSameSizeAs(routes);
  }

  @Test
  void passingForAnotherInstanceOpensNothing() {
    Shop stranger = new Shop(all.shop().url(), "Roundtrip-Partition", "0");

    assertThat(notRefusedWith(401, stranger)).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({
    "payment, payment.key",
    "shipping, shipping.key",
    "qa, qa.model",
    "order, auth.storefront",
    "inventory, auth.operator"
  })
  void aServiceDoesNotStartWithoutItsProviderAndItsTokens(String service, String missing) {
    Settings settings =
        Settings.of(deployment.settings)
            .with("state.dir", Folders.next().toString())
            .with(missing, "");

    assertThatThrownBy(() -> Server.start(settings, 0, ServiceNames.named(List.of(service))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(missing);
  }

  @Test
  void twoInstancesCannotShareADisk() {
    assertThatThrownBy(() -> deployment.start(all.disk(), "order"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("no other instance uses this state.dir");
  }

  @Test
  void theOpenApiDocumentHasEveryRouteAndNoOther() {
    JsonNode served = all.shop().get("/openapi.json").ok();

    assertThat(described(served))
        .containsExactlyInAnyOrderElementsOf(
            routes.stream().map(route -> route.method() + " " + route.path()).toList());
    assertThat(served.get("paths").findValuesAsText("operationId"))
        .hasSameSizeAs(routes)
        .doesNotHaveDuplicates();
    assertThat(served.findValuesAsText("$ref"))
        .isNotEmpty()
        .allMatch(target -> served.at(target.substring(1)).isObject());
  }

  @Test
  void theOpenApiDocumentHasEveryFieldOfTheAnswers() {
    Shop shop = all.shop();
    shop.post("/steps/payment/resume", "").ok();
    shop.post("/steps/shipping/resume", "").ok();
    shop.setStock("MUG", 1);
    Map<String, JsonNode> answers =
        Map.of(
            "OrderView", shop.place(unshippable(order("ORD-1", "MUG", 1))),
            "EventView", shop.get("/orders/ORD-1/events").ok().at("/events/0"),
            "StockView", shop.stock("MUG"),
            "StepStatus", shop.get("/status/steps/payment").ok(),
            "ProblemDetails", shop.post("/orders", "{}").json());

    JsonNode schemas = shop.get("/openapi.json").ok().at("/components/schemas");
    answers.forEach(
        (name, answer) ->
            assertThat(answer.properties())
                .isNotEmpty()
                .allMatch(field -> schemas.get(name).get("properties").has(field.getKey())));
  }

  private static List<String> described(JsonNode document) {
    return document.get("paths").properties().stream()
        .flatMap(
            path ->
                path.getValue().properties().stream()
                    .map(method -> method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()))
        .toList();
  }

  private static List<String> allowed(String token) {
    List<String> allowed =
        new ArrayList<>(notRefusedWith(403, all.shop().with("Authorization", "Bearer " + token)));
    allowed.removeAll(notRefusedWith(401, new Shop(all.shop().url())));
    return allowed;
  }

  private static List<String> notRefusedWith(int status, Shop caller) {
    return routes.stream()
        .filter(
            route ->
                caller
                        .send(route.method(), route.path().replaceAll("\\{\\w+}", "1"), "")
                        .join()
                        .status()
                    != status)
        .map(route -> route.method() + " " + route.path())
        .toList();
  }
}
