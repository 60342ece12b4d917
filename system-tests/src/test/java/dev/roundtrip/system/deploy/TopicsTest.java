package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.roundtrip.base.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Topics that the shop has made itself. */
class TopicsTest {
  private static final Pattern CREATE =
      Pattern.compile("--topic (\\S+) --partitions (\\d+) --replication-factor (\\d+)(.*)");
  private static final Pattern ALTER = Pattern.compile("--topic (\\S+) --add-config (\\S+)=(\\S+)");

  private final Deployment deployment = Deployment.onOnePartition();
  private final Admin admin = deployment.kafka().admin();

  @AfterEach
  void close() {
    deployment.close();
    admin.close();
  }

  @ParameterizedTest
  @CsvSource({
    "payments, retention.ms, 604800000, retention.ms=-1",
    "orders, retention.bytes, 1000000000, retention.bytes=-1",
    "orders, cleanup.policy, compact, cleanup.policy=delete",
    "inventory-work, retention.ms, 60000, retention.ms=1209600000",
    "order-details, cleanup.policy, delete, cleanup.policy=compact",
    "order-details, cleanup.policy, 'compact,delete', cleanup.policy=compact",
    "orders, max.message.bytes, 1048588, max.message.bytes=8388608",
    "order-details, message.timestamp.type, LogAppendTime, message.timestamp.type=CreateTime",
    "stock, unclean.leader.election.enable, true, unclean.leader.election.enable=false",
  })
  void aSettingThatLosesEventsIsRefusedWithItsFix(
      String topic, String key, String value, String fix) throws Exception {
    create(topic, 1, Map.of(key, value));

    assertThat(refusal())
        .contains(named(topic) + " has " + key + "=" + value)
        .contains("--topic " + named(topic) + " --add-config " + fix);
    assertThat(admin.listTopics().names().get())
        .filteredOn(name -> name.startsWith(named("")))
        .hasSize(1);
  }

  @Test
  void partitionCountsMustAgree() throws Exception {
    create("orders", 1, Map.of());
    create("payments", 2, Map.of());

    assertThat(refusal()).contains(named("payments") + " has 2 partitions and needs 1");
    deployment.with("topics.partitions", "6");
    assertThat(refusal()).contains("has 1 partitions, but topics.partitions is 6");
  }

  @Test
  void partitionsThatAreAddedEverywhereByHandStopTheServiceAndNameTheSafeWay() throws Exception {
    deployment.settings.remove("topics.partitions");
    deployment.kafka().prepareTopics(1);
    Deployment.Instance order = deployment.start("order").ready();

    Map<String, NewPartitions> more =
        admin.listTopics().names().get().stream()
            .filter(name -> name.startsWith(named("")) && !name.matches(".*(schemas|dead-letters)"))
            .collect(Collectors.toMap(name -> name, name -> NewPartitions.increaseTo(2)));
    admin.createPartitions(more).all().get();

    eventually().until(() -> order.shop().get("/health/ready").text().contains("roundtrip backup"));
    deployment.stop(order);
    assertThat(refusal())
        .contains("has 2 partitions, and its records were written to 1")
        .contains("roundtrip restore --partitions");
  }

  @Test
  void theCommandsThatItPrintsMakeAndMendItsTopics() throws Exception {
    deployment.with("topics.create", "false");
    create("order-service-orders-changelog", 1, Map.of("cleanup.policy", "delete"));

    for (var command : CREATE.matcher(refusal()).results().toList()) {
      Map<String, String> config =
          Pattern.compile("--config (\\S+)=(\\S+)")
              .matcher(command.group(4))
              .results()
              .collect(Collectors.toMap(each -> each.group(1), each -> each.group(2)));
      create(
          command.group(1).substring(named("").length()),
          Integer.parseInt(command.group(2)),
          config);
    }
    String refusal = refusal();
    assertThat(refusal).contains("changelog has cleanup.policy=delete");
    for (var command : ALTER.matcher(refusal).results().toList()) {
      var change =
          new AlterConfigOp(
              new ConfigEntry(command.group(2), command.group(3)), AlterConfigOp.OpType.SET);
      var topic = new ConfigResource(ConfigResource.Type.TOPIC, command.group(1));
      admin.incrementalAlterConfigs(Map.of(topic, List.of(change))).all().get();
    }

    var order =
        eventually()
            .ignoreException(BadInputException.class)
            .until(() -> deployment.start("order"), Objects::nonNull);
    assertThat(order.ready().shop().post("/orders", order("ORD-1", "MUG", 1)).status())
        .isEqualTo(202);
  }

  private String refusal() {
    Throwable thrown = catchThrowable(() -> deployment.start("order"));
    assertThat(thrown).isInstanceOf(BadInputException.class);
    return thrown.getMessage();
  }

  private void create(String topic, int partitions, Map<String, String> config) throws Exception {
    admin
        .createTopics(List.of(new NewTopic(named(topic), partitions, (short) 1).configs(config)))
        .all()
        .get();
    eventually().until(() -> admin.listTopics().names().get().contains(named(topic)));
  }

  private String named(String topic) {
    return deployment.kafka().named(topic);
  }
}
