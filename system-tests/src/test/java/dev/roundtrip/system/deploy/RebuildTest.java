package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.cli.Roundtrip;
import dev.roundtrip.system.Shop;
import dev.roundtrip.system.TwoWarehouses;
import dev.roundtrip.system.deploy.Deployment.Instance;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;

/** Every changelog of a shop is deleted, with work under way, and one command brings it back. */
class RebuildTest {
  private static final String[] SERVICES = {"order", "inventory", "payment", "shipping", "qa"};
  private static final Map<String, Object> ADJUSTMENT =
      Map.of("id", "broken", "change", -3, "reason", "damaged");
  private static final Map<String, Object> CHECKED_COUNT =
      Map.of("onHand", 7, "expectedOnHand", 10);
  private static final Map<String, Object> REFUND =
      Map.of("id", "r", "amount", 700, "reason", "Scratched");

  private record Said(int status, String text) {}

  private final Deployment deployment =
      new Deployment(TestKafka.ADDRESS).with("topics.partitions", "2");
  private final List<ObjectNode> orders = new ArrayList<>();

  @Test
  void everythingIsAsItWasAndNoEffectIsRepeated() throws Exception {
    try (deployment;
        Listener receiver = new Listener()) {
      deployment
          .with("webhooks.url", receiver.url())
          .with("webhooks.secret", "whsec_" + "A".repeat(32));
      receiver.answer =
          call -> new Listener.Answer(aboutOf(call).equals("unheard") ? 500 : 200, "");
      Instance first = deployment.start(SERVICES).ready();
      trade(first.shop());
      eventually().until(() -> !receiver.refused.isEmpty());
      eventually().until(() -> first.metric("roundtrip_webhooks_waiting_orders") == 1);
      eventually().until(() -> rebuild("--check"), said -> said.status() == 0);
      Map<String, JsonNode> answers = answersOf(first.shop());
      assertThat(rebuild().text()).contains("No service has lost its state");

      deployment.stopAll();
      int delivered = receiver.taken.size();
      deleteEveryChangelog();
      assertThatThrownBy(() -> deployment.start("payment"))
          .hasMessageContaining("roundtrip rebuild");
      Said rebuilt = eventually().until(this::rebuild, said -> !said.text().contains("is running"));
      assertThat(rebuilt.text().lines()).hasSize(6).allMatch(line -> line.startsWith("Rebuilt"));

      receiver.answer = call -> new Listener.Answer(200, "");
      Shop shop = deployment.start(first.disk(), SERVICES).ready().shop();
      eventually().untilAsserted(() -> assertThat(answersOf(shop)).isEqualTo(answers));
      assertRepeatsAreKnown(shop);
      assertThat(answersOf(shop)).isEqualTo(answers);
      assertThat(shop.post("/customers/ada/erase", "").ok().get("erased").toString())
          .isEqualTo("[\"refunded\"]");

      shop.post("/steps/shipping/resume", "").ok();
      shop.awaitView("open", view -> view.get("status").asText().equals("COMPLETED"));
      eventually()
          .untilAsserted(
              () ->
                  assertThat(receiver.taken.stream().skip(delivered).map(RebuildTest::aboutOf))
                      .containsExactlyInAnyOrder("unheard", "open"));
      assertThat(deployment.sandbox.ledger("charges", "").stream().map(RebuildTest::orderOf))
          .containsExactlyInAnyOrder(
              "TWO-OK", "erased", "refunded", "unshippable", "unheard", "open");
      assertThat(deployment.sandbox.ledger("refunds", "").stream().map(RebuildTest::orderOf))
          .containsExactlyInAnyOrder("TWO-OK", "refunded", "refunded", "unshippable");
      assertThat(deployment.sandbox.ledger("labels", "open")).hasSize(1);
      assertThat(deployment.audit().get("verdict").asText()).isEqualTo("balanced");
    }
  }

  private void trade(Shop shop) {
    TwoWarehouses.holdInBothOrNeither(shop, deployment.sandbox);
    shop.setStock("MUG", 100);
    shop.setStock("POT", 10);
    shop.post("/stock/MUG/adjustments", ADJUSTMENT).ok();
    shop.put("/stock/POT", CHECKED_COUNT).ok();
    shop.put("/products/mug", Map.of("title", "Mug")).ok();
    shop.post("/questions", Map.of("productId", "mug", "question", "Is it blue?")).ok();

    shop.place(kept(order("erased", "MUG", 1).put("customer", "ada")));
    shop.waiting().post("/orders/erased/dispatch", "").ok();
    shop.post("/orders/erased/erase", "").ok();
    shop.place(kept(order("refunded", "MUG", 3).put("customer", "ada")));
    shop.waiting().post("/orders/refunded/refunds", REFUND).ok();
    List<?> one = List.of(Map.of("sku", "MUG", "quantity", 1));
    shop.waiting()
        .post("/orders/refunded/cancel", Map.of("id", "c", "lines", one, "amount", 1000))
        .ok();
    shop.waiting().post("/orders/refunded/dispatch", Map.of("revision", 2)).ok();
    shop.place(kept(Shop.unshippable(order("unshippable", "MUG", 1))));
    shop.place(kept(order("unheard", "MUG", 1)));
    ObjectNode waiting = order("waiting", "MUG", 1);
    waiting.remove("paymentMethod");
    waiting.putObject("payment").put("mode", "transfer");
    shop.place(kept(waiting));

    shop.post("/steps/shipping/pause", "").ok();
    shop.post("/orders", kept(order("open", "MUG", 2))).ok();
    eventually().until(() -> shop.eventTypes("open").contains("Charged"));
    eventually().until(() -> shop.get("/questions/usage").text().matches(".*\"questions\":1.*"));
  }

  private ObjectNode kept(ObjectNode order) {
    orders.add(order);
    return order;
  }

  private Map<String, JsonNode> answersOf(Shop shop) {
    Map<String, JsonNode> answers = new LinkedHashMap<>();
    Stream.concat(
            orders.stream().map(order -> "/orders/" + orderOf(order) + "/events"),
            Stream.of(
                "/orders", "/orders?customer=ada", "/stock", "/products/mug", "/questions/usage"))
        .forEach(path -> answers.put(path, shop.get(path).ok()));
    return answers;
  }

  private void assertRepeatsAreKnown(Shop shop) {
    for (ObjectNode order : orders) {
      assertThat(shop.post("/orders", order).headers().firstValue("Idempotent-Replayed"))
          .as(orderOf(order))
          .hasValue("true");
      assertThat(shop.post("/orders", order.deepCopy().put("customer", "eve")).status())
          .isEqualTo(409);
    }
    shop.post("/orders/refunded/refunds", REFUND).ok();
    shop.post("/stock/MUG/adjustments", ADJUSTMENT).ok();
    shop.put("/stock/POT", CHECKED_COUNT).ok();
  }

  private void deleteEveryChangelog() throws Exception {
    String prefix = deployment.kafka().named("");
    try (Admin admin = deployment.kafka().admin()) {
      List<String> changelogs =
          admin.listTopics().names().get().stream()
              .filter(topic -> topic.startsWith(prefix) && topic.endsWith("-changelog"))
              .toList();
      admin.deleteTopics(changelogs).all().get();
      eventually()
          .until(() -> admin.listTopics().names().get().stream().noneMatch(changelogs::contains));
    }
  }

  private Said rebuild(String... options) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Roundtrip.run(
            new PrintWriter(out),
            new PrintWriter(err),
            Stream.of(Stream.of("rebuild"), Stream.of(options), deployment.options())
                .flatMap(words -> words)
                .toArray(String[]::new));
    return new Said(status, status == 2 ? err.toString() : out.toString());
  }

  private static String aboutOf(Listener.Call webhook) {
    return orderOf(webhook.json().get("data"));
  }

  private static String orderOf(JsonNode json) {
    return json.get("orderId").asText();
  }
}
