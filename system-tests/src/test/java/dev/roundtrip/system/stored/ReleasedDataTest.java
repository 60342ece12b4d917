package dev.roundtrip.system.stored;

import static dev.roundtrip.system.Shop.each;
import static dev.roundtrip.system.Shop.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.api.Call;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Formats;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.cli.Roundtrip;
import dev.roundtrip.cli.server.Applications;
import dev.roundtrip.cli.server.Dev;
import dev.roundtrip.inventory.InventoryService;
import dev.roundtrip.order.OrderService;
import dev.roundtrip.qa.QaService;
import dev.roundtrip.qa.SampleCatalog;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.sandbox.core.Books;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.Shop;
import dev.roundtrip.system.deploy.Listener;
import dev.roundtrip.system.deploy.ModelRegistry;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens the folders that a release left when it was killed. {@link Recorder} made them. */
class ReleasedDataTest {
  private static final Map<String, String> ENDS =
      Map.of(
          "paused", "COMPLETED",
          "started", "COMPLETED",
          "voiding", "CANCELLED",
          "in-doubt", "FAILED",
          "refunding", "FAILED",
          "retrying", "FAILED",
          "settling", "FAILED",
          "rechecking", "FAILED",
          "stuck", "FAILED",
          "watching", "FAILED");

  private final Path folder = Folders.next();
  private final int port = EmbeddedBroker.freePort(0);
  private final Shop shop = new Shop("http://127.0.0.1:" + port);

  @ParameterizedTest
  @ValueSource(strings = {"format-1/partitions-1", "format-1/partitions-3"})
  void aKilledReleasesFolderOpensWholeAndItsOrdersEnd(String fixture) throws IOException {
    Recording recording = unpack(fixture);
    assertHolds(
        "the archive",
        audit("--archive", folder.resolve(Recording.ARCHIVE).toString()),
        recording.audit());
    try (Listener warehouse = new Listener()) {
      Map<String, String> settings = Recording.settings(warehouse.url());
      settings.put("topics.partitions", fixture.substring(fixture.length() - 1));
      try (Dev unused = open(withProvidersShut(settings))) {
        recording
            .answers()
            .forEach((path, answered) -> assertHolds(path, shop.get(path).ok(), answered));
        recording.orders().values().forEach(this::assertIsTheSameOrder);
        recording.orders().values().forEach(this::assertIsFound);
        assertThat(shop.get("/status/upgrade").ok().get("finished").asBoolean()).isTrue();
      }
      try (Dev dev = open(settings)) {
        assertThat(shop.get("/status/steps/payment").ok().get("paused").asBoolean()).isTrue();
        shop.post("/steps/payment/resume", "").ok();
        carryToTheirEnd();
        assertBooksAgree(recording);
        refundAndReturn("dispatched");
        assertThat(audit("--kafka", dev.kafka()).get("verdict").asText()).isEqualTo("balanced");
        eventually()
            .untilAsserted(
                () ->
                    assertThat(warehouse.taken)
                        .map(call -> call.headers().getFirst("webhook-id"))
                        .containsAll(recording.webhookIds()));
        Settings kafka = Settings.of(settings).with("kafka.bootstrap.servers", dev.kafka());
        eventually()
            .untilAsserted(() -> assertThat(Applications.differences(kafka, folder)).isEmpty());
      }
    }
  }

  /** This release never runs on the old folder, so it has only what that release left in Kafka. */
  @Tag("heavy")
  @ParameterizedTest
  @CsvSource({"format-1/partitions-1, 4, true", "format-1/partitions-3, 1, false"})
  void aKilledReleasesFolderIsBackedUpAndRestoredAndItsOrdersEnd(
      String fixture, String partitions, boolean outsideRegistry) throws IOException {
    Recording recording = unpack(fixture);
    Path data = folder.resolve(Recording.DATA);
    Path backup = folder.resolve("backup");
    run("backup", backup, "--data", data);
    assertHolds(
        "the backup",
        audit("--archive", backup.toString()),
        recording.audit().<ObjectNode>deepCopy().without(List.of("asOf", "partitions")));
    Path lost = Files.move(data, folder.resolve("lost"));

    try (Listener warehouse = new Listener();
        ModelRegistry registry = new ModelRegistry()) {
      Map<String, String> settings = Recording.settings(warehouse.url());
      if (outsideRegistry) {
        settings.put("registry.url", registry.url());
        settings.put("registry.credentials", ModelRegistry.CREDENTIALS);
      }
      List<Object> restore =
          new ArrayList<>(List.of("restore", backup, "--data", data, "--partitions", partitions));
      settings.entrySet().forEach(setting -> restore.addAll(List.of("--set", setting)));
      assertThat(run(restore.toArray())).contains("whether a step was paused");
      assertThat(registry.versionsOf("roundtrip.orders-value")).hasSize(outsideRegistry ? 2 : 0);
      // The providers have lost nothing.
      Files.move(lost.resolve("sandbox"), data.resolve("sandbox"));

      assertAnswersWithoutTheSteps(recording, settings);
      try (Dev unused = open(settings)) {
        carryToTheirEnd();
        assertBooksAgree(recording);
        refundAndReturn("dispatched");
      }
    }
  }

  /** With no step running, every open order stays where it was left. */
  private void assertAnswersWithoutTheSteps(Recording recording, Map<String, String> given)
      throws IOException {
    Path data = folder.resolve(Recording.DATA);
    try (EmbeddedBroker broker = EmbeddedBroker.start(data.resolve("kafka"), 0)) {
      Settings settings =
          Settings.of(given)
              .with("kafka.bootstrap.servers", broker.address())
              .with("state.dir", data.resolve("state").toString())
              .with("qa.url", shop.url())
              .with("qa.model", SampleCatalog.MODEL);
      try (Host host = Host.listen(settings, port)) {
        host.run(
            List.of(
                new OrderService(host),
                new InventoryService(host),
                new QaService(host, settings, SteadyClock.SYSTEM)));
        eventually().until(host::notReady, Map::isEmpty);
        assertAll(
            recording.answers().entrySet().stream()
                .filter(answer -> !answer.getKey().matches("/(steps|sandbox)/.*"))
                .map(
                    answer ->
                        () ->
                            assertHolds(
                                answer.getKey(),
                                shop.get(answer.getKey()).ok(),
                                answer.getValue())));
        recording.orders().values().forEach(this::assertIsRepeat);
      }
    }
  }

  @Test
  void aLaterReleasesFolderBooksAndArchiveAreRefused() throws Exception {
    unpack("format-1/partitions-1");
    int later = Formats.CURRENT + 1;
    Path data = folder.resolve(Recording.DATA);
    Files.writeString(data.resolve("format"), later + "\n");
    Path archive = folder.resolve(Recording.ARCHIVE);
    Path manifest = archive.resolve("manifest.json");
    Files.write(
        manifest,
        Json.bytes(Json.read(Files.readAllBytes(manifest), ObjectNode.class).put("format", later)));
    String digest =
        HexFormat.of()
            .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(manifest)));
    StringWriter said = new StringWriter();

    int status =
        Roundtrip.run(
            new PrintWriter(said),
            new PrintWriter(said),
            "audit",
            "--archive",
            archive.toString(),
            "--digest",
            digest);

    assertThat(status).isEqualTo(3);
    assertThat(said.toString()).contains("is in format " + later);
    assertThatThrownBy(() -> open(Map.of()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("is in format " + later);
    assertThatThrownBy(() -> Books.open(data))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("is in format " + later);
  }

  private Recording unpack(String fixture) throws IOException {
    PackedFolder.unpack(getClass().getResourceAsStream("/stored/" + fixture + ".tar.gz"), folder);
    Recording recording =
        Json.read(Files.readAllBytes(folder.resolve(Recording.FILE)), Recording.class);
    // A step works its deadlines out from settings, which were shorter during the recording.
    recording.answers().values().forEach(answer -> ((ObjectNode) answer).remove("deadline"));
    // That release timed an undo from its last try, and this one from when it was first owed.
    recording.answers().values().stream()
        .flatMap(answer -> answer.findParents("since").stream())
        .filter(wait -> wait.get("standing").asText().matches("UNDOING|STUCK"))
        .forEach(wait -> ((ObjectNode) wait).remove("since"));
    // It also counted as owed the 5,000 yen that a person has repaid for the order "settling".
    ObjectNode owed = recording.answers().get("/status/orders").withObject("/owed");
    owed.put("JPY", owed.get("JPY").asLong() - 5000);
    return recording;
  }

  private Dev open(Map<String, String> settings) {
    return Dev.start(Settings.of(settings), folder.resolve(Recording.DATA), port, 0);
  }

  /** The sandbox refuses this key, so every open order stays where it was left. */
  private Map<String, String> withProvidersShut(Map<String, String> settings) {
    Map<String, String> shut = new HashMap<>(settings);
    for (String step : List.of("payment", "shipping")) {
      shut.put(step + ".url", shop.url());
      shut.put(step + ".key", "sk_test_wrong");
    }
    return shut;
  }

  private void assertIsRepeat(JsonNode order) {
    Shop.Answer again = shop.post("/orders", order);
    assertThat(again.headers().firstValue("Idempotent-Replayed")).as(again.text()).hasValue("true");
  }

  private void assertIsTheSameOrder(JsonNode order) {
    assertIsRepeat(order);
    assertThat(
            shop.post("/orders", order.<ObjectNode>deepCopy().put("customer", "another")).status())
        .isEqualTo(409);
  }

  private void assertIsFound(JsonNode order) {
    String orderId = order.get("orderId").asText();
    JsonNode view = shop.view(orderId);
    for (String text :
        List.of(
            orderId.substring(1),
            view.path("paymentId").asText(orderId),
            view.path("trackingCode").asText(orderId))) {
      assertThat(shop.get("/orders?q=" + Call.escape(text)).ok().findValuesAsText("orderId"))
          .as(text)
          .contains(orderId);
    }
  }

  private void carryToTheirEnd() {
    shop.post("/orders/stuck/retry", "").ok();
    eventually().until(() -> shop.eventTypes("rechecking").contains("RefundFailed"));
    OrdersInEveryPhase.settle(shop, "rechecking");
    ENDS.forEach(
        (orderId, status) ->
            shop.awaitView(
                orderId,
                view ->
                    view.get("status").asText().equals(status)
                        && view.get("outstanding").isEmpty()));
    shop.waiting().post("/orders/completed/dispatch", "").ok();
  }

  private void refundAndReturn(String orderId) {
    String path = "/orders/" + orderId;
    long before = shop.available("MUG");
    Object mug = List.of(Map.of("sku", "MUG", "quantity", 1));

    shop.waiting().post(path + "/refunds", Map.of("id", "late", "amount", 500)).ok();
    shop.post(path + "/returns", Map.of("id", "back", "lines", mug, "amount", 1000)).ok();
    JsonNode view = shop.waiting().post(path + "/returns/back/receive", "").ok();

    assertThat(view.at("/money/refunded").asLong()).isEqualTo(1500);
    assertThat(shop.ledger("refunds", orderId)).hasSize(2);
    assertThat(shop.available("MUG")).isEqualTo(before + 1);
  }

  private void assertBooksAgree(Recording recording) {
    assertThat(shop.ledger("charges", ""))
        .map(charge -> charge.get("orderId").asText())
        .doesNotHaveDuplicates()
        .contains("paused", "started", "in-doubt");
    assertThat(shop.ledger("refunds", ""))
        .map(refund -> refund.get("orderId").asText())
        .containsOnlyOnce("voiding", "in-doubt", "refunding", "retrying", "stuck")
        .doesNotContain("settled", "settling", "gone");
    // The adjustment is known by its id, and the customer by a keyed hash.
    shop.post("/stock/MUG/adjustments", OrdersInEveryPhase.ADJUSTMENT).ok();
    assertThat(shop.post("/customers/regular/erase", "").ok().get("erased"))
        .hasToString("[\"completed\"]");
    long sold =
        recording.orders().keySet().stream()
            .map(shop::view)
            .filter(view -> view.get("status").asText().matches("COMPLETED|DISPATCHED"))
            .flatMap(view -> each(view.get("lines")))
            .filter(
                line ->
                    line.get("sku").asText().equals("MUG") && line.path("goods").asBoolean(true))
            .mapToLong(line -> line.get("quantity").asLong())
            .sum();
    assertThat(shop.available("MUG")).isEqualTo(107 - sold);
  }

  /** An answer may have gained fields, but all that the release said must be there unchanged. */
  private static void assertHolds(String where, JsonNode now, JsonNode then) {
    if (then.isObject()) {
      then.forEachEntry((name, value) -> assertHolds(where + " " + name, now.path(name), value));
    } else if (then.isArray()) {
      assertThat(now.size()).as("%s: %s", where, now).isEqualTo(then.size());
      for (int at = 0; at < then.size(); at++) {
        assertHolds(where + " " + at, now.get(at), then.get(at));
      }
    } else if (then.isNumber() && now.isNumber()) {
      assertThat(now.decimalValue()).as(where).isEqualByComparingTo(then.decimalValue());
    } else {
      assertThat(now.toString()).as(where).isEqualTo(then.toString());
    }
  }

  /** What a command that must succeed prints. */
  private static String run(Object... arguments) {
    StringWriter said = new StringWriter();
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    int status = Roundtrip.run(new PrintWriter(said), new PrintWriter(said), words);
    assertThat(status).as(said.toString()).isZero();
    return said.toString();
  }

  private static JsonNode audit(String... options) {
    StringWriter out = new StringWriter();
    Roundtrip.run(
        new PrintWriter(out),
        new PrintWriter(new StringWriter()),
        Stream.concat(Stream.of("audit", "--json"), Stream.of(options)).toArray(String[]::new));
    return Json.read(out.toString().getBytes(UTF_8), JsonNode.class);
  }
}
