package dev.roundtrip.system.stored;

import static dev.roundtrip.system.Shop.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.schemas.Retention;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.RoundtripProcess;
import dev.roundtrip.system.Shop;
import dev.roundtrip.system.TopicRecords;
import dev.roundtrip.system.deploy.Listener;
import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Records what a release stores, by running its {@code dev} and killing it. docs/stored.md has the
 * command.
 */
@EnabledIfSystemProperty(named = "record.into", matches = ".+")
class Recorder {
  private final Path release = Path.of(System.getProperty("release"));
  private final Path into = Path.of(System.getProperty("record.into"));
  private final Path folder = Folders.next();
  private final int port = EmbeddedBroker.freePort(0);
  private final int kafkaPort = EmbeddedBroker.freePort(0);
  private final String broker = "127.0.0.1:" + kafkaPort;
  private final Kafka kafka = new Kafka(Settings.of(Map.of("kafka.bootstrap.servers", broker)));
  private final Shop shop = new Shop("http://127.0.0.1:" + port);
  private final OrdersInEveryPhase orders = new OrdersInEveryPhase(shop);

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void record(int partitions) throws Exception {
    assertThat(InetAddress.getLocalHost().getHostName())
        .as("the host's name, which RocksDB writes into its files")
        .isEqualTo("localhost");
    Files.createDirectories(into);
    try (Listener warehouse = new Listener()) {
      warehouse.answer = call -> new Listener.Answer(503, "");
      Map<String, String> settings = Recording.settings(warehouse.url());
      settings.put("topics.partitions", Integer.toString(partitions));
      try (RoundtripProcess dev =
          dev(settings, Map.of("shipping.deadline", "4s", "shipping.timeout", "2s"))) {
        keepBriefTopics();
        orders.leaveALabelWatchedFor();
        orders.leaveOrdersAtRest();
        dev.stop();
      }
      try (RoundtripProcess unused =
          dev(
              settings,
              Map.of("payment.deadline", "3s", "payment.overdue", "5s", "payment.timeout", "1h"))) {
        askQuestions();
        orders.leaveOrdersUnderWay();
        JsonNode audit = exportAndAudit();
        Set<String> webhookIds =
            warehouse.refused.stream()
                .map(call -> call.headers().getFirst("webhook-id"))
                .collect(Collectors.toSet());
        Files.write(
            folder.resolve(Recording.FILE),
            Json.bytes(new Recording(orders.sent, answers(), webhookIds, audit)));
        if (partitions == 1) {
          Files.write(into.resolve("values.txt"), storedValues());
        }
      }
    }
    PackedFolder.pack(folder, into.resolve("partitions-" + partitions + ".tar.gz"));
  }

  private RoundtripProcess dev(Map<String, String> usual, Map<String, String> special)
      throws IOException {
    Map<String, String> settings = new TreeMap<>(usual);
    settings.putAll(special);
    List<Object> command =
        new ArrayList<>(
            List.of(
                "dev",
                "--empty",
                "--data",
                folder.resolve(Recording.DATA),
                "--port",
                port,
                "--kafka-port",
                kafkaPort));
    settings.entrySet().forEach(setting -> command.addAll(List.of("--set", setting)));
    return RoundtripProcess.ofRelease(release, command.toArray()).awaitOutput("is ready at");
  }

  /** Kafka would otherwise empty these topics once the recording is two weeks old. */
  private void keepBriefTopics() throws Exception {
    var forEver =
        List.of(new AlterConfigOp(new ConfigEntry("retention.ms", "-1"), AlterConfigOp.OpType.SET));
    try (Admin admin = kafka.admin()) {
      admin
          .incrementalAlterConfigs(
              Topics.ALL.stream()
                  .filter(topic -> topic.retention() == Retention.BRIEF)
                  .collect(
                      Collectors.toMap(
                          topic ->
                              new ConfigResource(ConfigResource.Type.TOPIC, kafka.named(topic)),
                          topic -> forEver)))
          .all()
          .get();
    }
  }

  private void askQuestions() {
    shop.post(
            "/questions/settings",
            """
            {"zone": "Asia/Tokyo", "currency": "JPY", "rates": {"JPY": 150},
             "prices": [{"model": "sandbox", "currency": "USD", "input": 2.5, "cachedInput": 1.25, "output": 10}],
             "budget": {"amount": 3000, "currency": "JPY"}}""")
        .ok();
    shop.put("/products/MUG", Map.of("title", "A mug", "facts", "It holds 300 ml.")).ok();
    shop.put(
            "/quick-replies?productId=MUG",
            Map.of("quickReplies", List.of(Map.of("question", "How large is it?"))))
        .ok();
    for (String question : List.of("How large is it?", "How large is it?", "Is it blue?")) {
      shop.post("/questions", Map.of("productId", "MUG", "question", question)).ok();
    }
  }

  private JsonNode exportAndAudit() throws IOException {
    Path archive = folder.resolve(Recording.ARCHIVE);
    var export =
        RoundtripProcess.ofRelease(
            release, "audit", "export", archive, "--set", "kafka.bootstrap.servers=" + broker);
    assertThat(export.exitStatus()).as(export.output()).isZero();
    var audit = RoundtripProcess.ofRelease(release, "audit", "--json", "--archive", archive);
    audit.exitStatus();
    String printed = audit.output().replace(folder + "/", "");
    return Json.read(printed.substring(printed.indexOf('{')).getBytes(UTF_8), JsonNode.class);
  }

  private Map<String, JsonNode> answers() {
    List<String> paths =
        new ArrayList<>(
            List.of(
                "/orders?limit=1000",
                "/stock",
                "/stock?warehouse=osaka",
                "/status/stock",
                "/status/orders",
                "/sandbox/ledger",
                "/products",
                "/quick-replies?productId=MUG",
                "/questions/settings",
                "/questions/usage?by=product"));
    for (String orderId : orders.sent.keySet()) {
      Stream.of(
              "/orders/%s",
              "/orders/%s/events", "/steps/payment/orders/%s", "/steps/shipping/orders/%s")
          .forEach(path -> paths.add(path.formatted(orderId)));
    }
    eventually()
        .until(() -> shop.get("/questions/usage").ok().findValuesAsText("questions").contains("3"));
    Map<String, JsonNode> answers = new TreeMap<>();
    for (String path : paths) {
      Shop.Answer answer = shop.get(path);
      if (answer.status() != 404) {
        answers.put(path, answer.ok());
      }
    }
    return answers;
  }

  /** Each key's last value in every changelog, after its table's name. */
  private Set<String> storedValues() {
    Map<String, String> values = new TreeMap<>();
    for (var record : TopicRecords.of(kafka, topic -> topic.endsWith("-changelog"))) {
      if (record.value() != null && record.key().contains("/")) {
        values.put(
            record.topic() + record.key(),
            record.key().split("/", 2)[0] + " " + new String(record.value(), UTF_8));
      }
    }
    return new TreeSet<>(values.values());
  }
}
