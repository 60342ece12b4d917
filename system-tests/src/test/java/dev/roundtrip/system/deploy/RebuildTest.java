package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.avro.OrderLine;
import dev.roundtrip.avro.ReservationFailed;
import dev.roundtrip.avro.Reserved;
import dev.roundtrip.avro.StockEvent;
import dev.roundtrip.avro.StockSet;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.cli.Roundtrip;
import dev.roundtrip.inventory.InventoryService;
import dev.roundtrip.order.OrderService;
import dev.roundtrip.order.rules.OrderRules;
import dev.roundtrip.runtime.kafka.Application;
import dev.roundtrip.runtime.kafka.Rebuild;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.Shop;
import dev.roundtrip.system.TwoWarehouses;
import dev.roundtrip.system.deploy.Deployment.Instance;
import dev.roundtrip.topics.Kafka;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** A shop's state is lost with work under way, and is derived again from the record. */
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

  @Test
  void warehousesFinishWhatTheyWereAskingEachOther() throws Exception {
    try (deployment) {
      Kafka kafka = deployment.kafka();
      kafka.prepareTopics();
      try (var writer = kafka.writer()) {
        for (String warehouse : List.of("main", "osaka")) {
          StockEvent counted =
              new StockEvent(
                  warehouse,
                  1L,
                  SteadyClock.now(),
                  "StockSet",
                  "MUG",
                  true,
                  5L,
                  5L,
                  new StockSet(5L, "ada"));
          byte[] value = kafka.format(Topics.STOCK).encode(counted);
          writer.send(new ProducerRecord<>(kafka.named(Topics.STOCK), warehouse, value)).get();
        }
        Event gathering = placedIn("gathering", "osaka");
        Event refused = placedIn("refused", "osaka", "leeds");
        List<OrderLine> mug = Line.toAvro(List.of(Line.of("MUG", 1)));
        for (Event event :
            List.of(
                gathering,
                refused,
                // The warehouse's later change comes first.
                ofShare(refused, "osaka", 1, new Reserved(mug, 3L)),
                ofShare(gathering, "osaka", 1, new Reserved(mug, 2L)),
                ofShare(refused, "leeds", 2, new ReservationFailed()))) {
          Topic<Event> topic = Topics.of(event.step());
          byte[] value = kafka.format(topic).encode(event);
          writer.send(new ProducerRecord<>(kafka.named(topic), event.orderId(), value)).get();
        }
      }

      List<Application> both =
          List.of(OrderService.application(kafka), InventoryService.application(kafka));
      assertThat(Rebuild.run(kafka, both, Folders.next(), (stage, done, total) -> {}))
          .flatMap(Rebuild.Rebuilt::warnings)
          .isNotEmpty()
          .allMatch(warning -> warning.toString().contains("neither details nor a fingerprint"));
      Shop shop = deployment.start("order", "inventory").ready().shop();

      JsonNode failed =
          shop.awaitView("refused", view -> view.get("status").asText().equals("FAILED"));
      assertThat(failed.get("reason").asText()).isEqualTo(Failure.UNKNOWN_SKU);
      shop.awaitView("gathering", view -> view.has("holdExpiresAt"));
      assertThat(List.of(shop.available("MUG"), shop.available("MUG?warehouse=osaka")))
          .containsExactly(4L, 4L);
      ObjectNode again = order("gathering", "MUG", 1);
      assertThat(shop.post("/orders", again).status()).isEqualTo(409);
      again
          .withArrayProperty("lines")
          .addObject()
          .put("sku", "MUG")
          .put("quantity", 1)
          .put("warehouse", "osaka");
      assertThat(shop.post("/orders", again).headers().firstValue("Idempotent-Replayed"))
          .hasValue("true");
    }
  }

  /** A mug from the order's own warehouse, and one from each other. */
  private static Event placedIn(String orderId, String... others) {
    List<Line> lines = new ArrayList<>(List.of(Line.of("MUG", 1)));
    Stream.of(others).forEach(other -> lines.add(new Line("MUG", 1, true, other)));
    Order order = new Order(orderId, lines, 5000, "JPY", "main", null, null, null, null);
    return OrderRules.place(order, Route.STANDARD, "", "shop", SteadyClock.now()).events().get(0);
  }

  private static Event ofShare(Event placed, String warehouse, int share, SpecificRecord body) {
    boolean reserved = body instanceof Reserved;
    return new Event(
        placed.orderId(),
        Route.INVENTORY,
        1,
        placed.id(),
        placed.time(),
        body.getSchema().getName(),
        Signal.NOTE,
        reserved ? Standing.DONE : Standing.CLOSED,
        null,
        null,
        placed.route(),
        reserved ? null : new Failure(Route.INVENTORY, Failure.UNKNOWN_SKU, "MUG"),
        placed.context().inWarehouse(warehouse, share),
        body);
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
