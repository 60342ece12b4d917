package dev.roundtrip.qa;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shoppers on a public page, and programs, on two instances. */
@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SharedStreamsTest extends TwoInstances {
  private static final String CHAT = "/ai/v1/chat/completions";
  private static final String[] PROGRAM = {"Authorization", "Bearer program"};

  @Test
  void aHundredShoppersWhoJoinAtDifferentMomentsReadTheSameTextFromOneCall() {
    CompletableFuture<HttpServerResponse> call = nextStream();
    List<Shopper> shoppers = new ArrayList<>();
    StringBuilder said = new StringBuilder();
    for (int word = 0; word < 10; word++) {
      // All from one address, which may make only 20 calls.
      IntStream.range(0, 10)
          .mapToObj(number -> stream(either(number), "How big?"))
          .toList()
          .forEach(opened -> shoppers.add(new Shopper(opened)));
      call.join().write(StubServer.words("語" + word + "\n"));
      said.append("語").append(word).append('\n');
      shoppers.forEach(shopper -> shopper.reads(said.toString()));
      if (word == 4) {
        shoppers.remove(0).hangUp();
        shoppers.remove(0).hangUp();
      }
    }
    call.join().end(StubServer.ENDING);

    assertThat(shoppers.stream().map(Shopper::ending))
        .allMatch(end -> end.matches("done .*(MODEL|SHARED).*"));
    assertThat(new Shopper(stream(two, "HOW BIG?")).reads(said.toString()).ending())
        .isEqualTo("done {\"source\":\"CACHE\"}");
    assertThat(one.ask("mug", "How big?").at("/answer")).isEqualTo(said.toString());
    assertThat(MODEL.requests).hasSize(1);
  }

  @Test
  void shoppersWhoStopReadingHoldUpNobody() {
    CompletableFuture<HttpServerResponse> call = nextStream();
    List<Shopper> stalled =
        List.of(new Shopper(stream(one, "Why?")), new Shopper(stream(two, "Why?")));
    List<Shopper> reading =
        List.of(new Shopper(stream(one, "Why?")), new Shopper(stream(two, "Why?")));
    // More than the buffers of a connection take.
    String page = "x".repeat(100_000);
    IntStream.range(0, 60).forEach(number -> call.join().write(StubServer.words(page)));
    call.join().end(StubServer.ENDING);

    assertThat(reading)
        .allMatch(shopper -> shopper.reads(page.repeat(60)).ending().startsWith("done"));
    assertThat(stalled)
        .allMatch(shopper -> shopper.reads(page.repeat(60)).ending().startsWith("done"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"reset", "end", "error"})
  void aStreamThatBreaksOffIsAnErrorForAllItsReadersIsNotKeptAndHasAnUnknownCost(String how) {
    CompletableFuture<HttpServerResponse> call = nextStream();
    List<Shopper> shoppers =
        List.of(new Shopper(stream(one, "How big?")), new Shopper(stream(two, "How big?")));
    call.join().write(StubServer.words("It"));
    shoppers.forEach(shopper -> shopper.reads("It"));
    switch (how) {
      case "reset" -> call.join().reset();
      case "end" -> call.join().end();
      default -> call.join().end("data: {\"error\": {\"message\": \"Oops\"}}\n\ndata: [DONE]\n\n");
    }

    assertThat(shoppers.stream().map(Shopper::ending))
        .allMatch(end -> end.startsWith("error") && !end.contains("model"));
    MODEL.behaviour = StubServer::answer;
    assertThat(one.ask("mug", "How big?").at("/source")).isEqualTo("MODEL");
    assertThat(BACKUP.requests).isEmpty();
    eventually(
        () ->
            assertUsage(
                "/errors", 2, "/calls", 2, "/cost/unpricedCalls", 1, "/cost/amount", 0.003));
  }

  @Test
  void reasoningWithoutAnOpeningTagEndsItsStreamAsAnErrorAndIsNotKept() {
    // The backup's, so that the model's words are not held in the other tests.
    CompletableFuture<HttpServerResponse> call = new CompletableFuture<>();
    MODEL.behaviour = response -> response.setStatusCode(500).end();
    BACKUP.behaviour = response -> call.complete(StubServer.beginStream(response));
    Shopper early = new Shopper(stream(one, "How big?"));
    call.join().write(StubServer.words("Hmm."));
    early.reads("Hmm.");
    call.join().end(StubServer.words("</think>Big.") + StubServer.ENDING);

    assertThat(early.ending()).startsWith("error");
    assertThat(new Shopper(stream(two, "How big?")).reads("Big.").ending()).contains("CACHE");
  }

  @Test
  void oneVisitorsTenThousandQuestionsCostTwentyCallsAndOthersAreStillAnswered() {
    one.ask("mug", "Known?");
    MODEL.requests.clear();

    Map<Integer, Long> statuses = new HashMap<>();
    for (int first = 0; first < 10_000; first += 50) {
      IntStream.range(first, first + 50)
          .mapToObj(
              number ->
                  either(number / 2)
                      .open(
                          "/public/questions", question("Size " + number + "?"), from("192.0.2.1")))
          .toList()
          .stream()
          .map(CompletableFuture::join)
          .forEach(
              response -> {
                response.body().forEach(line -> {});
                statuses.merge(response.statusCode(), 1L, Long::sum);
              });
    }

    assertThat(statuses).isEqualTo(Map.of(200, 20L, 429, 9980L));
    assertThat(MODEL.requests).hasSize(20);
    assertThat(askFrom("192.0.2.1", "Known?").at("/source")).isEqualTo("CACHE");
    assertThat(askFrom("192.0.2.2", "Size 9999?").at("/source")).isEqualTo("MODEL");
    assertThat(askFrom("192.0.2.2, 192.0.2.1", "New?").status()).isEqualTo(429);
  }

  @Test
  void aShopsOwnServerCanNameTheVisitor() {
    assertThat(
            IntStream.range(0, 22)
                .map(
                    number ->
                        either(number / 2)
                            .edit(
                                "POST",
                                "/questions",
                                "{'productId': 'none', 'visitor': 'v', 'question': '"
                                    + number
                                    + "'}")
                            .status()))
        .filteredOn(status -> status == 429)
        .hasSize(2);
  }

  @Test
  void aPublicQuestionNeedsAListedOriginAndAKnownProductAndCannotNameItsVisitor() {
    String path = "/public/questions";

    assertThat(one.post(path, question("A?"), "Origin", ORIGIN + ".example").status())
        .isEqualTo(403);
    assertThat(one.post(path, question("A?"), "Accept", "*/*").status()).isEqualTo(403);
    assertThat(one.post(path, "{'productId': 'none', 'question': 'A?'}", "Origin", ORIGIN).status())
        .isEqualTo(404);
    assertThat(
            one.post(
                    path,
                    "{'productId': 'mug', 'question': 'A?', 'visitor': 'v'}",
                    "Origin",
                    ORIGIN)
                .at("/field"))
        .isEqualTo("visitor");
    assertThat(MODEL.requests).isEmpty();
    assertThat(
            one.host.operations().stream()
                .filter(route -> route.access() == Access.PUBLIC)
                .map(Api.Served::path))
        .containsOnly(
            path,
            "/public/quick-replies",
            "/public/widget.js",
            "/health/live",
            "/health/ready",
            "/openapi.json");
  }

  @Test
  void aCrowdAndProgramsLeaveAFifthOfTheBudgetToQuickReplies() {
    set("{'budget': {'amount': 0.015, 'currency': 'USD'}}");
    for (int visitor = 1; visitor <= 4; visitor++) {
      assertThat(askFrom("192.0.2." + visitor, visitor + "?").at("/source")).isEqualTo("MODEL");
    }
    eventually(
        () ->
            assertThat(List.of(one, two))
                .allSatisfy(
                    each ->
                        assertThat(each.send("auditor", "GET", "/metrics", "").join().text())
                            .contains(
                                "roundtrip_ai_spent_today{currency=\"USD\"} 0.012",
                                "roundtrip_ai_budget{currency=\"USD\"} 0.015",
                                "roundtrip_ai_budget_used_ratio 0.8")));

    assertThat(new Shopper(stream(one, "Another?")).reads("Tomorrow.").ending())
        .contains("FALLBACK");
    assertThat(one.post(CHAT, chat("small", "Hi"), PROGRAM).at("/error/code"))
        .isEqualTo("insufficient_quota");
    assertThat(askFrom("192.0.2.9", "IN STOCK?").at("/source")).isEqualTo("MODEL");
    assertThat(MODEL.requests).hasSize(5);
  }

  @Test
  void theBackupAnswersWhenTheModelIsDownAndIsPricedAsItself() {
    MODEL.behaviour = response -> response.setStatusCode(500).end();

    assertThat(one.ask("mug", "How big?").at("/answer")).isEqualTo("Yes.");
    assertThat(two.ask("mug", "How big?").at("/source")).isEqualTo("CACHE");
    assertThat(one.post(CHAT, chat("small", "Hi"), PROGRAM).status()).isEqualTo(200);

    eventually(() -> assertUsage("/calls", 4, "/cost/amount", 0.06, "/cost/estimatedSaving", 0.03));
  }

  @Test
  void inputThatIsWrittenToTheProvidersCacheCostsAQuarterMore() {
    MODEL.behaviour =
        response ->
            response.end(
                StubServer.completion("{\"content\": \"Yes.\"}", "stop")
                    .replace("200}", "200, \"cache_write_tokens\": 400}"));

    one.ask("mug", "How big?");

    eventually(
        () ->
            assertUsage(
                "/calls",
                1,
                "/tokens/input",
                1000,
                "/cost/unpricedCalls",
                0,
                "/cost/amount",
                0.0032));
  }

  @Test
  void aCallIsInTheLedgerBeforeItEndsSoAKillLeavesAGapThatShows() {
    CompletableFuture<HttpServerResponse> call = nextStream();
    CompletableFuture<Instance.Response> asked = one.askLater("mug", "How big?");

    eventually(() -> assertUsage("/calls", 1, "/cost/unpricedCalls", 1));
    call.join().end(StubServer.words("Yes.") + StubServer.ENDING);

    assertThat(asked.join().status()).isEqualTo(200);
    eventually(() -> assertUsage("/calls", 1, "/cost/unpricedCalls", 0, "/cost/amount", 0.003));
  }

  @Test
  void contactDetailsAndProgramsPromptsAreNotStored() {
    one.post(CHAT, chat("small", "Our secret plan"), PROGRAM);
    one.ask("mug", "Tell jo@example.com or 090-1234-5678");

    assertThat(MODEL.requests.get(1).toString()).contains("jo@example.com");
    eventually(
        () -> {
          assertThat(usage("&by=question").findValuesAsText("name"))
              .containsExactly("Tell [email] or [number]");
          assertThat(usage("&by=product").findValuesAsText("name"))
              .containsOnly("mug", "/ai/v1/model");
        });
  }

  @Test
  void programsShareOnlyWithTheSameTokenAndOnlyWhatTheyMay() {
    String[] aboutTheMug = {"Authorization", "Bearer program", "Roundtrip-Product", "mug"};

    assertThat(
            List.of(
                sourceOf(one, "Hi", PROGRAM),
                sourceOf(two, "Hi", PROGRAM),
                sourceOf(one, "Hi", "Authorization", "Bearer other-program"),
                sourceOf(one, "Hi", "Authorization", "Bearer program", "Cache-Control", "no-store"),
                sourceOf(one, "Hi", aboutTheMug),
                sourceOf(two, "ＨＩ ", aboutTheMug)))
        .containsExactly("MODEL", "CACHE", "MODEL", "MODEL", "MODEL", "CACHE");
    one.edit("POST", "/questions/clear", "{'productId': 'mug'}");
    assertThat(sourceOf(one, "Hi", aboutTheMug)).isEqualTo("MODEL");
    assertThat(one.post(CHAT, chat("small", "Hi"), "Authorization", "Bearer storefront").status())
        .isEqualTo(403);
    assertThat(one.post(CHAT, "{", PROGRAM).at("/error/type")).isEqualTo("invalid_request_error");
  }

  @Test
  void aRequestAndItsErrorPassThroughWholeButForTheKey() {
    String body = "{'model':'other','temperature':1.0,'own':{'b':null,'a':100.0},'messages':[]}";
    MODEL.behaviour =
        response ->
            response.setStatusCode(503).end("{\"error\":{\"message\":\"Busy, " + KEY + "\"}}");

    for (Instance each : List.of(one, two)) {
      assertThat(each.post(CHAT, body, PROGRAM))
          .isEqualTo(new Instance.Response(503, "{\"error\":{\"message\":\"Busy, ***\"}}"));
    }
    assertThat(MODEL.requests).hasSize(2);
    assertThat(
            ((ObjectNode) MODEL.requests.get(0))
                .<JsonNode>without(List.of("stream", "stream_options")))
        .isEqualTo(Json.read(body.replace('\'', '"').getBytes(UTF_8), JsonNode.class));
  }

  @Test
  void aWholeAnswerWithAudioIsNotAskedForAsAStream() {
    one.post(CHAT, "{'model': 'small', 'audio': {'format': 'wav'}, 'messages': []}", PROGRAM);

    assertThat(MODEL.requests).singleElement().matches(sent -> !sent.has("stream"));
  }

  @Test
  void callsOfUnknownCostCountTowardsTheAlertAsTheyDoTowardsTheLimit() {
    set("{'budget': {'amount': 0.004, 'currency': 'USD'}}");
    MODEL.behaviour = response -> StubServer.beginStream(response).end(StubServer.words("It"));
    assertThat(askFrom("192.0.2.3", "How big?").status()).isEqualTo(502);

    eventually(
        () ->
            assertThat(one.send("auditor", "GET", "/metrics", "").join().text())
                .contains("roundtrip_ai_budget_used_ratio 1.0"));
    assertThat(
            one.post(CHAT, chat("small", "Hi"), "Cache-Control", "no-store", PROGRAM[0], PROGRAM[1])
                .at("/error/code"))
        .isEqualTo("insufficient_quota");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "{\"prompt_tokens\": 0, \"completion_tokens\": 0}"})
  void aServerThatReportsNoTokensStillStopsTheShopsOwnQuestionsAtTheBudget(String usage) {
    set("{'budget': {'amount': 0.004, 'currency': 'USD'}}");
    String ending = StubServer.ENDING.replaceFirst("\"usage\": .*", "\"usage\": " + usage + "}");
    MODEL.behaviour =
        response -> StubServer.beginStream(response).end(StubServer.words("Yes.") + ending);
    assertThat(one.ask("mug", "How big?").at("/source")).isEqualTo("MODEL");
    eventually(() -> assertUsage("/model", 1));

    eventually(
        () ->
            assertThat(List.of(one, two))
                .allMatch(each -> each.get("/questions/budget").at("/exhausted").equals("true")));
    assertThat(one.ask("mug", "How heavy?").at("/source")).isEqualTo("FALLBACK");
  }

  /** Each line of the file is {@code {"same": [...], "different": [...]}}. */
  @Test
  @EnabledIfSystemProperty(named = "spellings", matches = ".+")
  void aFileOfSpellingsMakesOneCallForEachKey() throws IOException {
    int keys = 0;
    for (String line : Files.readAllLines(Path.of(System.getProperty("spellings")))) {
      JsonNode group = Json.read(line.getBytes(UTF_8), JsonNode.class);
      String product = "group-" + keys;
      group.forEach(texts -> texts.forEach(text -> one.ask(product, text.asText())));
      keys += 1 + group.path("different").size();
      assertThat(MODEL.requests).as(line).hasSize(keys);
    }
    assertThat(keys).isEqualTo(Integer.getInteger("spellings.keys", keys)).isPositive();
  }

  @Test
  void openAisOwnClientWorksStreamedAndWholeWithTools(@TempDir Path output) throws Exception {
    Path packages = Path.of("../target/node/node_modules").toAbsolutePath();
    assumeTrue(
        Files.exists(packages.resolve("openai")) || Boolean.getBoolean("browser.required"),
        "OpenAI's client is not installed. .ci/run installs it");
    MODEL.behaviour = SharedStreamsTest::playTheClientsModel;
    Path log = output.resolve("node.log");
    ProcessBuilder command =
        new ProcessBuilder(
                "node",
                "src/test/resources/openai-client.js",
                one.host.address(),
                two.host.address())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    command.environment().put("NODE_PATH", packages.toString());

    Process node = command.start();
    try {
      assertThat(node.waitFor()).as(Files.readString(log)).isZero();
    } finally {
      node.destroyForcibly();
    }

    assertThat(MODEL.requests.stream().map(SharedStreamsTest::lastMessage))
        .containsExactly("stock?", "3 left", "us", "US", "refuse", "break", "break");
  }

  private static void playTheClientsModel(HttpServerResponse response) {
    String said = lastMessage(MODEL.requests.get(MODEL.requests.size() - 1));
    if (said.equals("refuse")) {
      response
          .setStatusCode(400)
          .end("{\"error\": {\"message\": \"No.\", \"code\": \"too_long\"}}");
      return;
    }
    String call = "{'tool_calls': [{'index': 0, %s}]}";
    String opening = StubServer.delta("{\"role\": \"assistant\"}");
    String rest =
        switch (said) {
          case "break" -> StubServer.words("It");
          case "stock?" ->
              Stream.of(
                          "'id': 'call_1', 'type': 'function', 'function': {'name': 'stock', 'arguments': '{\\'sku\\':'}",
                          "'function': {'arguments': '\\'MUG\\'}'}")
                      .map(part -> StubServer.delta(call.formatted(part).replace('\'', '"')))
                      .collect(joining())
                  + StubServer.ENDING.replace("\"stop\"", "\"tool_calls\"");
          default -> StubServer.words("I read: ") + StubServer.words(said) + StubServer.ENDING;
        };
    StubServer.beginStream(response).write(opening);
    response.end(rest);
  }

  private static String lastMessage(JsonNode request) {
    JsonNode messages = request.path("messages");
    return messages.path(messages.size() - 1).path("content").asText();
  }

  private static String sourceOf(Instance instance, String message, String... headers) {
    HttpResponse<Stream<String>> response =
        instance.open(CHAT, chat("small", message), headers).join();
    assertThat(response.body().collect(joining())).contains("Yes.");
    return response.headers().firstValue("Roundtrip-Source").orElseThrow();
  }

  private static String chat(String model, String message) {
    return "{'model': '%s', 'messages': [{'role': 'user', 'content': '%s'}]}"
        .formatted(model, message);
  }

  private static String question(String text) {
    return "{'productId': 'mug', 'question': '" + text + "'}";
  }

  private static String[] from(String address) {
    return new String[] {"Origin", ORIGIN, "X-Forwarded-For", address};
  }

  private static Instance.Response askFrom(String address, String question) {
    return one.post("/public/questions", question(question), from(address));
  }

  private static CompletableFuture<HttpResponse<Stream<String>>> stream(
      Instance instance, String question) {
    return instance.open(
        "/public/questions", question(question), "Origin", ORIGIN, "Accept", "text/event-stream");
  }

  /** Takes pointers into the day's report, each with its number. */
  private static void assertUsage(Object... expected) {
    JsonNode usage = usage("");
    for (int at = 0; at < expected.length; at += 2) {
      assertThat(usage.at((String) expected[at]).asDouble(-1))
          .as("%s in %s", expected[at], usage)
          .isEqualTo(((Number) expected[at + 1]).doubleValue());
    }
  }

  /** Reads a streamed answer, and only when told to. */
  private static final class Shopper {
    private final Stream<String> body;
    private final Iterator<String> lines;
    private final StringBuilder text = new StringBuilder();

    Shopper(CompletableFuture<HttpResponse<Stream<String>>> opened) {
      assertThat(opened.join().statusCode()).isEqualTo(200);
      body = opened.join().body();
      lines = body.iterator();
    }

    Shopper reads(String inAll) {
      while (text.length() < inAll.length()) {
        assertThat(lines.next()).isEqualTo("event: delta");
        text.append(Json.read(data().getBytes(UTF_8), JsonNode.class).path("text").asText());
      }
      assertThat(text.toString()).isEqualTo(inAll);
      return this;
    }

    String ending() {
      String ending = lines.next().replace("event: ", "") + " " + data();
      assertThat(lines.hasNext()).isFalse();
      return ending;
    }

    void hangUp() {
      body.close();
    }

    private String data() {
      String data = lines.next().substring("data: ".length());
      assertThat(lines.next()).isEmpty();
      return data;
    }
  }
}
