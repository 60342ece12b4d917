package dev.roundtrip.system;

import static dev.roundtrip.system.Shop.each;
import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static dev.roundtrip.system.Shop.unshippable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.audit.log.Cut;
import dev.roundtrip.avro.StepStarted;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.cli.Roundtrip;
import dev.roundtrip.cli.server.Dev;
import dev.roundtrip.inventory.InventoryService;
import dev.roundtrip.order.OrderService;
import dev.roundtrip.payment.PaymentService;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.sandbox.Sandbox;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.shipping.ShippingService;
import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** One shop of its own, since an audit sees everything. The last test spoils its history. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class AuditedShopTest {
  private static final Path DATA = Folders.next();
  private static final Path FILES = Folders.next();
  private static final Path NODE_MODULES =
      Path.of("..", "target", "node", "node_modules").toAbsolutePath();
  private static final Settings SETTINGS =
      Settings.of(
          Map.of("topics.partitions", "2", "order.erase-within", "4s", "payment.timeout", "500ms"));

  private static final AtomicInteger PROVIDER_CALLS = new AtomicInteger();

  private static Runnable stop;
  private static String kafkaAddress;
  private static Shop shop;

  private record Result(int status, String out) {
    JsonNode json() {
      return Json.read(out.getBytes(UTF_8), JsonNode.class);
    }
  }

  @BeforeAll
  static void open() {
    Dev dev = Dev.start(SETTINGS, DATA, 0, 0);
    stop = dev::close;
    kafkaAddress = dev.kafka();
    shop = new Shop(dev.url());
    shop.setStock("MUG", 1000);
    shop.faults(
        "{'charge': {'mode': 'loseAnswer', 'rate': 0.2}, 'refund': {'mode': 'loseAnswer', 'rate': 0.2}}");
    shop.placeAll(IntStream.range(0, 60).mapToObj(AuditedShopTest::mixedOrder));
    // These run while the orders do, so each must cut the topics consistently.
    eventually()
        .until(
            () -> {
              JsonNode audit = run("audit", "--json").json();
              assertThat(audit.get("findings")).isEmpty();
              return audit.get("openOrders").asInt() == 0;
            });
    shop.faults("{}");
    shop.waiting().post("/orders/ORD-3/cancel", "").ok();
    shop.waiting().post("/orders/ORD-4/dispatch", "").ok();
    eventually().until(() -> shop.eventTypes("ORD-4").contains("HandedOver"));
  }

  private static ObjectNode mixedOrder(int number) {
    ObjectNode order = order("ORD-" + number, "MUG", number % 10 == 0 ? 5000 : 2);
    return switch (number % 10) {
      case 1 -> unshippable(order);
      case 2 -> order.put("paymentMethod", Shop.DECLINED_CARD);
      case 5 -> order.put("amount", 0);
      default -> order;
    };
  }

  /** The same Kafka and sandbox, under services with empty disks whose calls are counted. */
  private static void restartWithoutState() throws IOException {
    stop.run();
    EmbeddedBroker broker = EmbeddedBroker.start(DATA.resolve("kafka"), 0);
    kafkaAddress = broker.address();
    Host host = Host.listen(kafka().settings().with("state.dir", Folders.next().toString()), 0);
    stop =
        () -> {
          host.close();
          broker.close();
        };
    Sandbox sandbox = Sandbox.open(host, DATA.resolve("sandbox"));
    host.run(
        List.of(
            sandbox,
            new OrderService(host),
            new InventoryService(host),
            PaymentService.on(host, counted(sandbox.payments())),
            ShippingService.on(host, counted(sandbox.shipping()))));
    host.ready().join();
    shop = new Shop("http://" + host.address());
  }

  private static Step counted(Step provider) {
    InvocationHandler counter =
        (proxy, method, arguments) -> {
          if (arguments != null && arguments[0] instanceof Work) {
            PROVIDER_CALLS.incrementAndGet();
          }
          return method.invoke(provider, arguments);
        };
    return (Step)
        Proxy.newProxyInstance(Step.class.getClassLoader(), new Class<?>[] {Step.class}, counter);
  }

  @AfterAll
  static void close() {
    stop.run();
  }

  private static Result run(Object... arguments) {
    StringWriter out = new StringWriter();
    String[] line =
        Stream.concat(Stream.of(arguments), Stream.of("--kafka", kafkaAddress))
            .map(Object::toString)
            .toArray(String[]::new);
    int status = Roundtrip.run(new PrintWriter(out), new PrintWriter(new StringWriter()), line);
    return new Result(status, out.toString());
  }

  private static Kafka kafka() {
    return new Kafka(SETTINGS.with("kafka.bootstrap.servers", kafkaAddress));
  }

  private static long ledgerTotal(String list) {
    return shop.ledger(list, "").stream().mapToLong(entry -> entry.get("amount").asLong()).sum();
  }

  @Test
  void theTotalsEqualTheLedgerAndTheLiveStockAndSoDoAnArchives() throws IOException {
    Path ledger =
        Files.writeString(FILES.resolve("ledger.json"), shop.get("/sandbox/ledger").text());
    Path csv = FILES.resolve("charges.csv");

    Result live = run("audit", "--json", "--provider", ledger, "--csv", csv);
    String digest =
        run("audit", "export", FILES.resolve("archive"), "--json").json().get("digest").asText();
    Result archived =
        run("audit", "--json", "--archive", FILES.resolve("archive"), "--digest", digest);

    assertThat(live.status()).as(live.out()).isZero();
    assertThat(live.json().at("/currencies/JPY/charged").asLong())
        .isPositive()
        .isEqualTo(ledgerTotal("charges"));
    assertThat(live.json().at("/currencies/JPY/refunded").asLong())
        .isPositive()
        .isEqualTo(ledgerTotal("refunds"));
    assertThat(live.json().at("/stock/0"))
        .isEqualTo(((ObjectNode) shop.stock("MUG")).<JsonNode>without("short"));
    assertThat(Files.readAllLines(csv)).hasSize(1 + shop.ledger("charges", "").size());
    assertThat(((ObjectNode) archived.json()).<JsonNode>without("asOf"))
        .isEqualTo(((ObjectNode) live.json()).without("asOf"));
  }

  @Test
  void tailTellsAnOrdersStoryAndLetsNoControlCharacterThrough() {
    shop.post("/stock/MUG/adjustments", Map.of("id", "count-1", "change", 1, "reason", "recount"))
        .ok();
    try (var writer = kafka().writer()) {
      var unused =
          writer.send(new ProducerRecord<>("roundtrip.order-details", "\u001b[2J\u009b", null));
    }

    assertThat(
            run("topics", "tail", "--order", "ORD-1", "--json")
                .out()
                .lines()
                .map(line -> new Result(0, line).json().get("type").asText()))
        .containsExactlyElementsOf(shop.eventTypes("ORD-1"));
    assertThat(run("topics", "tail", "--topic", "stock", "--last", 1).out())
        .contains("StockAdjusted", "reason=recount")
        .hasLineCount(1);
    assertThat(run("topics", "tail", "--topic", "order-details", "--from-start").out())
        .contains("\\u001b[2J\\u009b", "name=***")
        .doesNotContain("\u001b", "Test Customer", "pm_card");
  }

  @Test
  void aCountBelowWhatOrdersHoldStopsSalesAndIsNoFinding() {
    shop.setStock("SHORT", 10);
    shop.place(order("SHORT-1", "SHORT", 2));

    JsonNode counted = shop.put("/stock/SHORT", Map.of("onHand", 0)).ok();

    assertThat(counted.get("available").asLong()).isZero();
    assertThat(counted.get("short").asLong()).isEqualTo(2);
    assertThat(shop.place(order("SHORT-2", "SHORT", 8)).get("reason").asText())
        .isEqualTo("OUT_OF_STOCK");
    shop.post("/orders/SHORT-1/dispatch", "").ok();
    eventually().until(() -> shop.stock("SHORT").get("confirmed").asLong() == 0);
    assertThat(shop.stock("SHORT").get("onHand").asLong()).isZero();
    shop.setStock("SHORT", 1);
    assertThat(run("audit").out()).startsWith("BALANCED");
  }

  private static void compactEagerly() throws Exception {
    try (var admin = kafka().admin()) {
      var eager =
          new AlterConfigOp(
              new ConfigEntry("log.cleaner.backoff.ms", "200"), AlterConfigOp.OpType.SET);
      admin
          .incrementalAlterConfigs(
              Map.of(new ConfigResource(ConfigResource.Type.BROKER, ""), List.of(eager)))
          .all()
          .get();
    }
  }

  @Test
  void anErasedAddressLeavesEveryFileAndTheBooksStillBalance() throws Exception {
    compactEagerly();
    // LZ4 and Snappy store text as it is the first time that they meet it, unless four of its
    // bytes in a row came before.
    List<String> secrets = List.of("QzxJvKwqYpZh", "WgXbHjFyUvQk", "ZkVqBxNwJgYf");
    ObjectNode order = order("ERASED", "MUG", 1).put("customer", secrets.get(0));
    order
        .withObjectProperty("shippingAddress")
        .put("name", secrets.get(1))
        .put("line1", secrets.get(2));
    shop.place(order);
    assertThat(secrets).allMatch(secret -> !Folders.filesWith(DATA, List.of(secret)).isEmpty());

    shop.post("/orders/ERASED/erase", "").ok();

    eventually()
        .pollInterval(Duration.ofMillis(500))
        .untilAsserted(() -> assertThat(Folders.filesWith(DATA, secrets)).isEmpty());
    assertThat(run("audit").out()).startsWith("BALANCED");
  }

  @Test
  void anOrderErasedByItsIdIsNoLongerItsCustomers() throws Exception {
    compactEagerly();
    shop.place(order("UNLINKED", "MUG", 1).put("customer", "forget-me"));
    assertThat(storedValues("customer/", "/UNLINKED")).isNotEmpty();

    shop.post("/orders/UNLINKED/erase", "").ok();

    eventually().until(() -> storedValues("customer/", "/UNLINKED").isEmpty());
    assertThat(shop.post("/customers/forget-me/erase", "").ok().get("erased")).isEmpty();
  }

  @Test
  void aSettlementsNoteShowsUntilTheOrderIsErasedAndThenLeavesEveryFile() throws Exception {
    compactEagerly();
    String note = "VqZxKwJbYhGp";
    shop.faults("{'refund': {'mode': 'refuse'}}");
    shop.place(unshippable(order("NOTED", "MUG", 1)));
    shop.awaitView("NOTED", Views::needsAttention);
    shop.faults("{}");
    var settlement = Map.of("step", "payment", "reference", "bank-1", "note", note);

    shop.waiting().post("/orders/NOTED/settle", settlement).ok();

    shop.post("/orders/NOTED/settle", settlement).ok();
    assertThat(shop.get("/orders/NOTED/events").text()).contains("bank-1: " + note);
    assertThat(run("topics", "tail", "--order=NOTED", "--json").out())
        .contains("SettleRequested")
        .doesNotContain(note);
    assertThat(storedValues("order/", "/NOTED"))
        .isNotEmpty()
        .noneMatch(story -> story.contains(note));
    assertThat(Folders.filesWith(DATA, List.of(note))).isNotEmpty();

    shop.post("/orders/NOTED/erase", "").ok();

    assertThat(shop.get("/orders/NOTED/events").text()).contains("bank-1").doesNotContain(note);
    eventually()
        .pollInterval(Duration.ofMillis(500))
        .untilAsserted(() -> assertThat(Folders.filesWith(DATA, List.of(note))).isEmpty());
  }

  /** Every value under such a key that the order service's changelog holds, replaced or not. */
  private static List<String> storedValues(String keyStart, String keyEnd) {
    String changelog = kafka().named("order-service-orders-changelog");
    return TopicRecords.of(kafka(), changelog::equals).stream()
        .filter(record -> record.key().startsWith(keyStart) && record.key().endsWith(keyEnd))
        .filter(record -> record.value() != null)
        .map(record -> new String(record.value(), UTF_8))
        .toList();
  }

  @Test
  void theRegistryFindsReleasedSchemasAndTakesNoOthers() {
    JsonNode latest = shop.get("/registry/subjects/roundtrip.payments-value/versions/latest").ok();
    Map<String, String> known = Map.of("schema", latest.get("schema").asText());
    String versions = "/registry/subjects/roundtrip.payments-value/versions";

    assertThat(shop.get("/registry/schemas/ids/" + latest.get("id")).ok().get("schema"))
        .isEqualTo(latest.get("schema"));
    assertThat(
            shop.get("/registry/schemas/ids/" + latest.get("id") + "/versions")
                .ok()
                .at("/0/subject"))
        .isEqualTo(latest.get("subject"));
    assertThat(shop.post(versions, known).ok().get("id")).isEqualTo(latest.get("id"));
    assertThat(
            shop.post("/registry/compatibility/subjects/roundtrip.orders-value/versions/1", known)
                .ok()
                .get("is_compatible")
                .asBoolean())
        .isFalse();
    assertThat(
            Stream.of(
                shop.post(versions, Map.of("schema", "\"string\"")),
                shop.post(versions, "{"),
                shop.get(versions + "/99"),
                shop.get("/registry/schemas/ids/9999"),
                shop.get("/registry/subjects/none/versions")))
        .extracting(answer -> answer.status() + " " + answer.json().get("error_code"))
        .containsExactly("422 42205", "422 42201", "404 40402", "404 40403", "404 40401");
  }

  @Test
  @Order(Order.DEFAULT + 1)
  void anAuditAndARebuildFromAnEmptyDiskCallNoProviderAndPublishNothing() throws IOException {
    JsonNode before = run("audit", "--json").json();
    JsonNode ledger = shop.get("/sandbox/ledger").ok();
    JsonNode view = shop.view("ORD-1");

    restartWithoutState();

    assertThat(shop.view("ORD-1")).isEqualTo(view);
    eventually()
        .until(
            () ->
                each(run("topics", "lag", "--json").json().get("lag"))
                    .allMatch(partition -> partition.get("lag").asLong() == 0));
    assertThat(run("audit", "--json").json().get("partitions")).isEqualTo(before.get("partitions"));
    assertThat(shop.get("/sandbox/ledger").ok()).isEqualTo(ledger);
    assertThat(PROVIDER_CALLS.get()).isZero();
    shop.place(order("AFTER", "MUG", 1));
    assertThat(PROVIDER_CALLS.get()).isPositive();
  }

  @Test
  @Order(Order.DEFAULT + 2)
  void confluentsDeserializerDecodesWhatKcatReadsFromEveryEventTopic() throws Exception {
    assumeTrue(Files.isDirectory(NODE_MODULES), ".ci/run installs kcat and Confluent's client");
    Context context = new Context(0, "JPY", "main", Instant.now(), null, Map.of());
    Event added =
        new Event(
            "ORD-4",
            "fraud",
            1,
            null,
            Instant.now(),
            "StepStarted",
            Signal.NOTE,
            Standing.WORKING,
            null,
            null,
            Route.STANDARD,
            null,
            context,
            new StepStarted());
    try (var writer = kafka().writer()) {
      writer
          .send(
              new ProducerRecord<>(
                  "roundtrip.steps", "ORD-4", kafka().format(Topics.STEPS).encode(added)))
          .get();
    }
    Map<String, Process> kcats = new LinkedHashMap<>();
    for (Topic<?> topic : Cut.TOPICS) {
      String name = kafka().named(topic);
      kcats.put(
          name,
          new ProcessBuilder(
                  "kcat", "-b", kafkaAddress, "-C", "-e", "-q", "-t", name, "-f", "%S\\n%s")
              .redirectOutput(FILES.resolve(name).toFile())
              .start());
    }
    for (Process kcat : kcats.values()) {
      assertThat(kcat.waitFor()).isZero();
    }
    ProcessBuilder node =
        new ProcessBuilder(
                "node",
                Path.of("src/test/resources/decode-with-confluent.js").toAbsolutePath().toString(),
                shop.url() + "/registry")
            .directory(FILES.toFile())
            .redirectErrorStream(true);
    node.command().addAll(kcats.keySet());
    node.environment().put("NODE_PATH", NODE_MODULES.toString());

    String decoded = new String(node.start().getInputStream().readAllBytes(), UTF_8);

    assertThat(decoded.lines())
        .containsExactlyInAnyOrderElementsOf(
            run(
                    "topics",
                    "tail",
                    "--from-start",
                    "--json",
                    "--topic",
                    String.join(",", kcats.keySet()))
                .out()
                .lines()
                .map(line -> new Result(0, line).json())
                .map(
                    event ->
                        event.get("topic").asText()
                            + " "
                            + event.get("type").asText()
                            + " "
                            + Instant.parse(event.get("time").asText()).toEpochMilli())
                .toList());
  }

  @Test
  @Order(Order.DEFAULT + 3)
  void aCorruptRecordOrATrimmedTopicLeavesTheAuditIncomplete() throws Exception {
    String corrupt;
    try (var writer = kafka().writer()) {
      corrupt =
          writer
              .send(new ProducerRecord<>("roundtrip.payments", "ORD-1", "junk".getBytes(UTF_8)))
              .get()
              .toString();
    }
    eventually()
        .until(
            () ->
                run("topics", "dead-letters", "--json").json().at("/deadLetters/0/readers").size()
                    > 1);

    assertThat(run("topics", "dead-letters").out()).contains(corrupt).hasLineCount(2);
    assertThat(run("audit").status()).isEqualTo(3);
    assertThat(run("audit", "--disregard", corrupt).status()).isZero();
    assertThat(run("audit", "disregard", corrupt, "--by", "night").out())
        .contains(corrupt, "night");
    assertThat(run("audit").status()).isZero();

    try (var admin = kafka().admin()) {
      admin
          .deleteRecords(
              Map.of(new TopicPartition("roundtrip.orders", 0), RecordsToDelete.beforeOffset(1)))
          .all()
          .get();
    }
    Result trimmed = run("audit", "--disregard", corrupt, "--json");
    assertThat(trimmed.status()).isEqualTo(3);
    assertThat(trimmed.json().get("verdict").asText()).isEqualTo("incomplete");
  }
}
