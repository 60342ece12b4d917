package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.ReleasedSchemas;
import dev.roundtrip.schemas.SchemaRegistry;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.WireFormat;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.Shop;
import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class OutsideRegistryTest {
  @Test
  void eventsCarryItsIdsAndWaitOutItsAbsence() throws IOException {
    try (ModelRegistry registry = new ModelRegistry();
        Deployment deployment = Deployment.onOnePartition()) {
      deployment.with("registry.url", registry.url());
      assertThatThrownBy(() -> deployment.start("order")).hasMessageContaining("answered 401");

      deployment.with("registry.credentials", ModelRegistry.CREDENTIALS);
      Shop shop = deployment.start(Deployment.ORDER_SERVICES).ready().shop();
      shop.setStock("MUG", 1);
      registry.readsFail = true;
      shop.post("/orders", order("ORD-1", "MUG", 1)).ok();
      eventually().until(() -> shop.get("/health/ready").text().contains("cannot be had from"));
      registry.readsFail = false;

      assertThat(shop.place(order("ORD-1", "MUG", 1)).get("status").asText())
          .isEqualTo("COMPLETED");
      assertThat(registry.versionsOf(deployment.kafka().named("orders-value")))
          .containsExactly(firstSchemaId(deployment.kafka()));
      assertThat(deployment.audit().get("verdict").asText()).isEqualTo("balanced");

      registry.forgetful = true;
      SchemaRegistry lookups = deployment.kafka().registry();
      assertThat(lookups.schemaOf(ModelRegistry.FIRST_ID))
          .isEqualTo(Topics.ORDERS.codec().schema());
      assertThatThrownBy(() -> lookups.schemaOf(999)).isInstanceOf(CorruptRecordException.class);

      String backup = Folders.next().resolve("backup").toString();
      deployment.run("backup", backup);
      registry.renumber();
      assertThat(deployment.fail("backup", backup)).contains("for another schema");
      deployment.with("registry.url", "");
      assertThatThrownBy(() -> deployment.start("order")).hasMessageContaining("Set registry.url");
      assertThat(deployment.fail("backup", backup)).contains("Set registry.url");

      deployment.with("topics.prefix", deployment.kafka().named("own-ids."));
      deployment.run("restore", backup);
      assertThat(firstSchemaId(deployment.kafka()))
          .isEqualTo(new ReleasedSchemas().idOf(Topics.ORDERS));
      assertThat(deployment.audit().at("/statuses/COMPLETED").asInt()).isEqualTo(1);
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
