package dev.roundtrip.qa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.api.Call;
import dev.roundtrip.api.Client;
import dev.roundtrip.api.RefusedException;
import dev.roundtrip.api.questions.Product;
import dev.roundtrip.api.questions.ProductApi;
import dev.roundtrip.avro.BackInStock;
import dev.roundtrip.avro.SoldOut;
import dev.roundtrip.avro.StockEvent;
import dev.roundtrip.base.Settings;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.qa.Instance.Response;
import dev.roundtrip.qa.answers.Prompt;
import dev.roundtrip.qa.answers.Question;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.costs.AskedAbout;
import dev.roundtrip.qa.costs.Tariff;
import dev.roundtrip.qa.costs.UsageCounts;
import dev.roundtrip.qa.costs.UsageMeter;
import dev.roundtrip.qa.kafka.CountSender;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Two instances on one broker. Each test has a day of its own, on the instances' clock. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class QaServiceTest {
  /** One of the stub's calls then costs 0.003 dollars, or 0.3 yen. */
  private static final String PRICES =
      "{'prices': [{'model': 'small', 'currency': 'USD', 'input': 2, 'cachedInput': 1, 'output': 12}],"
          + " 'rates': {'JPY': 100}, 'budget': null, 'instructions': ''}";

  @TempDir static Path folder;
  private static EmbeddedBroker broker;
  private static StubServer model;
  private static Instance one;
  private static Instance two;
  private static volatile Instant now;

  @BeforeAll
  static void start() throws IOException {
    now = LocalDate.now(ZoneOffset.UTC).atTime(10, 20).toInstant(ZoneOffset.UTC);
    broker = EmbeddedBroker.start(folder.resolve("kafka"), 0);
    model = new StubServer();
    one = instance("one");
    two = instance("two").ready();
    one.ready();
  }

  @AfterAll
  static void stop() {
    one.close();
    two.close();
    model.close();
    broker.close();
  }

  @BeforeEach
  void beginANewDay() {
    now = now.plus(Duration.ofDays(1));
    model.requests.clear();
    model.behaviour = StubServer::answer;
    assertThat(one.edit("POST", "/questions/settings", PRICES).status()).isEqualTo(200);
    eventually(
        () -> assertThat(two.get("/questions/settings")).isEqualTo(one.get("/questions/settings")));
  }

  @Test
  void twoHundredAsksAcrossBothInstancesMakeOneCallAndAreAllCounted() {
    awaitOneOwnerForEachQuestion();
    beginANewDay();
    model.behaviour = response -> model.vertx.setTimer(100, timer -> StubServer.answer(response));
    List<CompletableFuture<Response>> asked =
        IntStream.range(0, 200)
            .mapToObj(
                number ->
                    number % 2 == 0
                        ? one.askLater("mug", "How big?")
                        : two.askLater("mug", " HOW BIG？"))
            .toList();

    assertThat(asked.stream().map(each -> each.join().at("/answer"))).containsOnly("Yes.");
    assertThat(model.requests).hasSize(1);
    eventually(
        () -> {
          JsonNode usage = usage(two, "&currency=jpy&by=question");
          assertThat(usage.at("/questions").asInt()).isEqualTo(200);
          assertThat(usage.at("/model").asInt()).isEqualTo(1);
          assertThat(usage.at("/cost/amount").decimalValue()).isEqualByComparingTo("0.3");
          assertThat(usage.at("/cost/estimatedSaving").decimalValue()).isEqualByComparingTo("59.7");
          assertThat(usage.at("/rows")).hasSize(1);
          assertThat(usage.at("/rows/0/questions").asInt()).isEqualTo(200);
        });
    assertThat(usage(one, "&by=hour&zone=Asia/Kathmandu").at("/rows/0/name").asText())
        .endsWith("T16:00+05:45");
  }

  @Test
  void ofTwoChangesToOneVersionOnTwoInstancesOnlyOneIsMade() {
    Client first = Client.at(URI.create("http://" + one.host.address()), "editor");
    Client second = Client.at(URI.create("http://" + two.host.address()), "editor");
    String version = Call.NO_VERSION;
    for (int round = 0; round < 5; round++) {
      var byFirst = describeLater(first, "first " + round, version);
      var bySecond = describeLater(second, "second " + round, version);
      var made = Stream.of(byFirst, bySecond).flatMap(each -> each.join().stream()).toList();

      assertThat(made).hasSize(1);
      assertThat(describeLater(second, "too late", version).join()).isEmpty();
      assertThat(second.call(ProductApi.READ.of("raced"))).isEqualTo(made.get(0).body());
      version = made.get(0).version();
    }
    assertThat(one.edit("DELETE", "/products/raced", "").status()).isEqualTo(200);
  }

  /** Empty if it is refused as stale. */
  private static CompletableFuture<Optional<Client.Answer<Product>>> describeLater(
      Client client, String title, String version) {
    var facts = new ProductApi.ProductFacts(null, title, null, null);
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return Optional.of(
                client.send(ProductApi.DESCRIBE.with(facts, "raced").ifStill(version)));
          } catch (RefusedException e) {
            assertThat(e.status()).isEqualTo(412);
            return Optional.empty();
          }
        },
        task -> new Thread(task).start());
  }

  @Test
  void aMalformedAnswerIsA502AndTheNextAskMakesANewCall() {
    model.behaviour = response -> response.end("{");
    assertThat(one.ask("mug", "How big?").status()).isEqualTo(502);
    model.behaviour = StubServer::answer;
    assertThat(one.ask("mug", "How big?").at("/source")).isEqualTo("MODEL");

    eventually(
        () ->
            assertThat(counts(one, "questions", "errors", "model", "calls"))
                .containsExactly(2, 1, 1, 2));
  }

  @Test
  void anEditShowsInTheVeryNextAnswerWhicheverInstanceOwnsTheQuestion() {
    for (int size = 1; size <= 4; size++) {
      for (int edit = 1; edit <= 3; edit++) {
        one.edit("PUT", "/products/cup", "{'title': 'Cup', 'facts': 'Edit " + edit + "'}");
        assertThat(one.ask("cup", "Size " + size + "?").at("/source")).isIn("MODEL", "CACHE");
        assertThat(model.lastBriefing()).contains("Cup", "Edit " + edit);
      }
    }
    one.edit("POST", "/questions/settings", "{'instructions': 'We ship on Mondays.'}");
    one.ask("cup", "Size 1?");
    assertThat(model.lastBriefing()).contains("We ship on Mondays.");
  }

  @Test
  void answersFollowTheStockOfEveryWarehouse() throws Exception {
    one.edit("PUT", "/products/pot", "{'sku': 'POT-1'}");
    stock("main", 1);
    stock("osaka", 0);
    eventually(() -> assertThat(briefingOf("pot")).contains("Stock: in stock"));
    stock("main", 0);
    eventually(() -> assertThat(briefingOf("pot")).contains("Stock: sold out"));
  }

  @Test
  void oneAnswerOrOneProductsAnswersCanBeCleared() {
    Supplier<List<String>> sources =
        () ->
            Stream.of(one.ask("mug", "A?"), one.ask("mug", "B?"), one.ask("jug", "A?"))
                .map(each -> each.at("/source"))
                .toList();
    awaitOneOwnerForEachQuestion();
    assertThat(sources.get()).containsOnly("MODEL");

    one.edit("POST", "/questions/clear", "{'productId': 'mug', 'question': 'ａ？'}");
    assertThat(sources.get()).containsExactly("MODEL", "CACHE", "CACHE");
    one.edit("POST", "/questions/clear", "{'productId': 'mug'}");
    assertThat(sources.get()).containsExactly("MODEL", "MODEL", "CACHE");
  }

  @Test
  void pastTheBudgetEveryInstanceGivesTheFallbackUntilTheNextDay() {
    one.edit(
        "POST",
        "/questions/settings",
        "{'budget': {'amount': 0.6, 'currency': 'JPY'}, 'fallback': 'Tomorrow.'}");
    one.ask("mug", "A?");
    one.ask("mug", "B?");
    eventually(
        () ->
            assertThat(List.of(one, two))
                .allMatch(
                    each -> each.get("/questions/budget").json().path("exhausted").asBoolean()));

    assertThat(two.ask("mug", "C?").text())
        .isEqualTo("{\"answer\":\"Tomorrow.\",\"source\":\"FALLBACK\"}");
    assertThat(model.requests).hasSize(2);
    assertThat(one.edit("POST", "/questions/settings", "{'prices': []}").at("/detail"))
        .contains("without a price");
    now = now.plus(Duration.ofDays(1));
    assertThat(two.ask("mug", "C?").at("/source")).isEqualTo("MODEL");
  }

  @Test
  void aProductShowsItsOwnQuickRepliesOrElseTheShops() {
    one.edit(
        "PUT",
        "/quick-replies",
        "{'quickReplies': [{'question': 'B?'}, {'question': 'A?', 'label': 'a'}]}");
    one.edit("PUT", "/quick-replies?productId=pan", "{'quickReplies': [{'question': 'C?'}]}");

    assertThat(one.get("/quick-replies?productId=pan").json().findValuesAsText("question"))
        .containsExactly("C?");
    Response shops = one.edit("DELETE", "/quick-replies?productId=pan", "");
    assertThat(shops.json().findValuesAsText("question")).containsExactly("B?", "A?");
    assertThat(shops.at("/inherited")).isEqualTo("true");
  }

  @Test
  void productsAreFoundByTheWordsOfTheirNames() {
    one.edit(
        "POST",
        "/products",
        """
        {'products': [{'productId': 'k1', 'title': 'Kyusu, red clay', 'sku': 'Z-9'},
          {'productId': 'k2', 'title': 'Red kyusu'}, {'productId': 'k3', 'title': 'Blue kyusu'}]}""");

    assertThat(one.get("/products?q=RED%20kyusu&limit=1").at("/next")).isEqualTo("k1");
    assertThat(one.get("/products?q=RED%20kyusu&after=k1").json().findValuesAsText("productId"))
        .containsExactly("k2");
    assertThat(one.get("/products?q=%23").status()).isEqualTo(400);
  }

  @Test
  void productsAreListedAPageAtATimeAndCanBeRemoved() {
    one.edit(
        "POST",
        "/products",
        "{'products': [{'productId': 'x3'}, {'productId': 'x1'}, {'productId': 'x2'}, {'productId': 'y'}]}");
    assertThat(one.get("/products?prefix=x&limit=2").at("/next")).isEqualTo("x2");
    assertThat(one.get("/products?prefix=x&after=x2").text())
        .isEqualTo("{\"products\":[{\"productId\":\"x3\"}]}");
    one.edit("DELETE", "/products/x3", "");
    assertThat(one.get("/products/x3").status()).isEqualTo(404);
  }

  @Test
  void badInputNamesItsFieldAndCostsNothing() {
    for (String question : List.of("", " \u3000", "\u00a0", "あ".repeat(2001))) {
      assertThat(one.ask("mug", question).at("/field")).isEqualTo("question");
    }
    assertThat(model.requests).isEmpty();
    assertThat(one.ask("mug", "😀".repeat(2000)).status()).isEqualTo(200);
    Map.of(
            "{'rates': {'JPY': 0}}", "rates.JPY",
            "{'zone': 'Tokyo'}", "zone",
            "{'budget': {'amount': 1e999999999, 'currency': 'JPY'}}", "budget.amount",
            "{'budget': {'amount': 5, 'currency': 'EUR'}}", "budget")
        .forEach(
            (body, field) ->
                assertThat(one.edit("POST", "/questions/settings", body).at("/field"))
                    .isEqualTo(field));
    assertThat(one.get("/questions/usage?from=2027-02-30").at("/field")).isEqualTo("from");
  }

  @Test
  void theCsvOpensInJapaneseExcelAndRunsNothing() {
    one.ask("@mug", "=1+1");
    String today = LocalDate.ofInstant(now, ZoneOffset.UTC).toString();
    eventually(
        () ->
            assertThat(
                    one.get(
                            "/questions/usage.csv?by=question&language=ja&currency=JPY&from="
                                + today)
                        .text())
                .startsWith("\ufeff\"質問\",\"商品ID\"")
                .contains("\"'=1+1\",\"'@mug\",\"1\"", "\"期間の合計\"", "\"0.300000\""));
  }

  @Test
  void aLogCanBeUploaded() {
    String rows = "2027-01-01 10:00:00,mug,Is it big enough for a large coffee?\n".repeat(50_000);
    assertThat(
            one.edit("POST", "/questions/analysis", "time,product,question\n" + rows)
                .at("/duplicates"))
        .isEqualTo("49999");
    assertThat(
            one.edit("POST", "/questions/analysis", "time,product,question\nsoon,mug,Big?")
                .at("/detail"))
        .startsWith("The log line 2");
  }

  @Test
  void aStorefrontOnlyAsksAndAnAuditorOnlyReads() {
    assertThat(one.send("storefront", "GET", "/quick-replies", "").join().status()).isEqualTo(200);
    assertThat(one.send("storefront", "GET", "/questions/usage", "").join().status())
        .isEqualTo(403);
    assertThat(one.send("storefront", "PUT", "/quick-replies", "{}").join().status())
        .isEqualTo(403);
    assertThat(one.send("auditor", "GET", "/questions/usage", "").join().status()).isEqualTo(200);
    assertThat(one.send("auditor", "POST", "/questions/settings", "{}").join().status())
        .isEqualTo(403);
    assertThat(one.send("nobody", "POST", "/questions", "{}").join().status()).isEqualTo(401);
  }

  @Test
  void countsThatWaitedOnDiskArriveAtTheNextStartAndOnlyOnce() throws IOException {
    UsageMeter meter = new UsageMeter(() -> now);
    Prompt prompt = new Catalog("small").promptFor("mug", new Question("How big?"));
    meter.count(AskedAbout.of(prompt), new Tariff("small", null, Map.of()), UsageCounts.ERROR);
    String nobodyThere = "127.0.0.1:" + EmbeddedBroker.freePort(0);
    runSender(settings("stopped").with("kafka.bootstrap.servers", nobodyThere), meter);
    Path spool = folder.resolve("stopped/roundtrip.qa-unsent");
    Map<Path, byte[]> unsent = new HashMap<>();
    try (Stream<Path> files = Files.list(spool)) {
      for (Path file : files.toList()) {
        unsent.put(file, Files.readAllBytes(file));
      }
    }

    // The second time, it is as if Kafka's confirmation had been lost.
    for (int start = 0; start < 2; start++) {
      for (Map.Entry<Path, byte[]> file : unsent.entrySet()) {
        Files.write(file.getKey(), file.getValue());
      }
      eventually(
          () -> {
            runSender(settings("stopped"), meter);
            assertThat(spool).isEmptyDirectory();
          });
    }
    one.ask("mug", "And after that?");
    eventually(() -> assertThat(counts(one, "model", "errors")).containsExactly(1, 1));
  }

  @Test
  @Order(Integer.MAX_VALUE - 1)
  void withoutTheOwnerAnotherInstanceAnswersAndARestartLosesNothing() {
    one.edit("PUT", "/products/tray", "{'facts': 'Flat.'}");
    askTenThings("tray");
    two.close();
    askTenThings("tray");
    two = instance("two").ready();

    assertThat(two.get("/products/tray").at("/facts")).isEqualTo("Flat.");
    awaitCountsOf(20);
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void answersGoOnWhileKafkaIsDownAndEachIsCountedOnceAfterwards() throws IOException {
    one.edit("PUT", "/products/kettle", "{'facts': 'Boils.'}");
    eventually(() -> assertThat(two.get("/products/kettle").status()).isEqualTo(200));
    broker.close();
    askTenThings("kettle");
    askTenThings("kettle");
    assertThat(model.lastBriefing()).contains("Boils.");
    eventually(() -> assertThat(one.get("/health/ready").status()).isEqualTo(503));

    broker = EmbeddedBroker.start(folder.resolve("kafka"), broker.port());
    awaitCountsOf(20);
  }

  private static void askTenThings(String productId) {
    IntStream.range(0, 10)
        .forEach(number -> assertThat(one.ask(productId, number + "?").status()).isEqualTo(200));
  }

  private static void awaitCountsOf(int questions) {
    int calls = model.requests.size();
    eventually(
        () -> {
          assertThat(counts(two, "questions", "calls")).containsExactly(questions, calls);
          assertThat(two.get("/questions/budget").json().path("spent").decimalValue())
              .isEqualByComparingTo(BigDecimal.valueOf(3L * calls, 3));
        });
  }

  private static void runSender(Settings settings, UsageMeter meter) {
    Kafka kafka = new Kafka(settings);
    var producer = kafka.writer();
    try (CountSender sender = new CountSender(kafka, producer, meter)) {
      sender.start();
    }
    producer.close(Duration.ZERO);
  }

  private static Instance instance(String name) {
    return new Instance(settings(name), () -> now);
  }

  private static Settings settings(String name) {
    return model
        .settings()
        .with("kafka.bootstrap.servers", broker.address())
        .with("topics.partitions", "2")
        .with("state.dir", folder.resolve(name).toString())
        .with("auth.storefront", "storefront")
        .with("auth.auditor", "auditor")
        .with("auth.editor", "editor");
  }

  /** While Kafka is still sharing out the partitions, each instance answers for itself. */
  private static void awaitOneOwnerForEachQuestion() {
    eventually(
        () -> {
          String product = UUID.randomUUID().toString();
          for (String question : List.of("1", "2")) {
            one.ask(product, question);
            assertThat(two.ask(product, question).at("/source")).isEqualTo("CACHE");
          }
        });
  }

  private static String briefingOf(String productId) {
    one.ask(productId, "In stock?");
    return model.lastBriefing();
  }

  private static void stock(String warehouse, long available) throws Exception {
    Kafka kafka = one.host.kafka();
    Object change = available == 0 ? new SoldOut() : new BackInStock();
    StockEvent event =
        new StockEvent(
            warehouse,
            1L,
            now,
            change.getClass().getSimpleName(),
            "POT-1",
            true,
            1L,
            available,
            change);
    try (var writer = kafka.writer()) {
      writer
          .send(
              new ProducerRecord<>(
                  kafka.named(Topics.STOCK), warehouse, kafka.format(Topics.STOCK).encode(event)))
          .get();
    }
  }

  private static JsonNode usage(Instance instance, String more) {
    LocalDate today = LocalDate.ofInstant(now, ZoneOffset.UTC);
    return instance.get("/questions/usage?from=" + today + "&to=" + today + more).json();
  }

  private static List<Integer> counts(Instance instance, String... names) {
    JsonNode usage = usage(instance, "");
    return Stream.of(names).map(name -> usage.path(name).asInt()).toList();
  }

  private static void eventually(ThrowingRunnable check) {
    await().pollDelay(Duration.ZERO).atMost(Duration.ofSeconds(90)).untilAsserted(check);
  }
}
