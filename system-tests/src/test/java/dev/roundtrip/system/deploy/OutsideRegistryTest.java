package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.base.Json;
import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.SchemaRegistry;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.WireFormat;
import dev.roundtrip.system.Shop;
import dev.roundtrip.system.deploy.Listener.Answer;
import dev.roundtrip.system.deploy.Listener.Call;
import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class OutsideRegistryTest {
  private static final int FIRST_ID = 3;
  private static final String BASIC =
      "Basic " + Base64.getEncoder().encodeToString("shop:secret".getBytes(UTF_8));

  private final List<String> schemas = new CopyOnWriteArrayList<>();
  private final Map<String, Integer> subjects = new ConcurrentHashMap<>();
  private volatile boolean readsFail;
  private volatile boolean forgetful;

  /** Its ids overlap Roundtrip's own, and mean other schemas. */
  private Answer asConfluentDoes(Call call) {
    String[] path = call.path().substring("/apis/ccompat/v7/".length()).split("/", -1);
    if (!BASIC.equals(call.headers().getFirst("Authorization"))) {
      return new Answer(401, "{}");
    }
    if (path[0].equals("schemas")) {
      int index = Integer.parseInt(path[2]) - FIRST_ID;
      if (index >= schemas.size() || forgetful) {
        return new Answer(404, "{\"error_code\": 40403}");
      }
      String schema = schemas.get(index);
      return new Answer(
          readsFail ? 503 : 200, Json.MAPPER.createObjectNode().put("schema", schema).toString());
    }
    if (path.length == 3) {
      String schema = call.json().get("schema").asText();
      if (!schemas.contains(schema)) {
        schemas.add(schema);
      }
      subjects.put(path[1], schemas.indexOf(schema) + FIRST_ID);
    }
    return subjects.containsKey(path[1])
        ? new Answer(200, "{\"id\": " + subjects.get(path[1]) + "}")
        : new Answer(404, "{\"error_code\": 40401}");
  }

  @Test
  void eventsCarryItsIdsAndWaitOutItsAbsence() throws IOException {
    try (Listener registry = new Listener();
        Deployment deployment = Deployment.onOnePartition()) {
      registry.answer = this::asConfluentDoes;
      deployment.with("registry.url", registry.url() + "/apis/ccompat/v7");
      assertThatThrownBy(() -> deployment.start("order")).hasMessageContaining("answered 401");

      deployment.with("registry.credentials", "shop:secret");
      Shop shop = deployment.start(Deployment.ORDER_SERVICES).ready().shop();
      shop.setStock("MUG", 1);
      readsFail = true;
      shop.post("/orders", order("ORD-1", "MUG", 1)).ok();
      eventually().until(() -> shop.get("/health/ready").text().contains("cannot be had from"));
      readsFail = false;

      assertThat(shop.place(order("ORD-1", "MUG", 1)).get("status").asText())
          .isEqualTo("COMPLETED");
      assertThat(firstSchemaId(deployment.kafka()))
          .isEqualTo(subjects.get(deployment.kafka().named("orders-value")));
      assertThat(deployment.audit().get("verdict").asText()).isEqualTo("balanced");

      forgetful = true;
      SchemaRegistry lookups = deployment.kafka().registry();
      assertThat(lookups.schemaOf(FIRST_ID)).isEqualTo(Topics.ORDERS.codec().schema());
      assertThatThrownBy(() -> lookups.schemaOf(999)).isInstanceOf(CorruptRecordException.class);

      deployment.with("registry.url", "");
      assertThatThrownBy(() -> deployment.start("order")).hasMessageContaining("Set registry.url");
    }
  }

  @Test
  void itCannotBeTakenUpOnceOurOwnIdsAreInUse() throws IOException {
    try (Listener registry = new Listener();
        Deployment deployment = Deployment.onOnePartition()) {
      deployment.kafka().prepareTopics();
      deployment.with("registry.url", registry.url());

      assertThatThrownBy(() -> deployment.start("order"))
          .hasMessageContaining("Unset registry.url");
    }
  }

  private static int firstSchemaId(Kafka kafka) {
    try (var reader = kafka.reader()) {
      reader.assign(List.of(new TopicPartition(kafka.named(Topics.ORDERS), 0)));
      return WireFormat.schemaId(reader.poll(Duration.ofMinutes(1)).iterator().next().value());
    }
  }
}
