package dev.roundtrip.qa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.broker.EmbeddedBroker;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two instances with a public page and a backup, for the tests that stop neither. Each test has a
 * day of its own.
 */
abstract class TwoInstances {
  static final String ORIGIN = "https://shop.example";
  static final String KEY = "sk-the-shops-own";
  static final StubServer MODEL = new StubServer();
  static final StubServer BACKUP = new StubServer();

  /** One of the stub's calls costs 0.003 dollars, and as the backup's 0.03. */
  private static final String PRICES =
      """
      {'budget': null, 'fallback': 'Tomorrow.', 'prices': [
        {'model': 'small', 'currency': 'USD', 'input': 2, 'cachedInput': 1, 'output': 12},
        {'model': 'spare', 'currency': 'USD', 'input': 20, 'cachedInput': 10, 'output': 120}]}
      """;

  @TempDir static Path folder;
  static Instance one;
  static Instance two;
  private static EmbeddedBroker broker;
  private static volatile Instant now;

  @BeforeAll
  static void start() throws IOException {
    now = SteadyClock.now();
    broker = EmbeddedBroker.start(folder.resolve("kafka"), 0);
    one = instance("one");
    two = instance("two").ready();
    one.ready().edit("PUT", "/products/mug", "{'title': 'Mug'}");
    one.edit("PUT", "/quick-replies", "{'quickReplies': [{'question': 'In stock?'}]}");
    // While Kafka is still sharing out the partitions, each instance answers for itself.
    eventually(
        () -> {
          String product = UUID.randomUUID().toString();
          for (String question : List.of("1", "2")) {
            one.ask(product, question);
            assertThat(two.ask(product, question).at("/source")).isEqualTo("CACHE");
          }
          assertThat(List.of(one, two))
              .allMatch(
                  each ->
                      each.host.meters().counter("roundtrip.questions", "source", "cache").count()
                          > 0);
        });
  }

  @AfterAll
  static void stop() {
    one.close();
    two.close();
    broker.close();
  }

  @BeforeEach
  void beginANewDay() {
    now = now.plus(Duration.ofDays(1));
    for (StubServer server : List.of(MODEL, BACKUP)) {
      server.requests.clear();
      server.behaviour = StubServer::answer;
    }
    set(PRICES);
  }

  static void set(String settings) {
    assertThat(one.edit("POST", "/questions/settings", settings).status()).isEqualTo(200);
    eventually(
        () -> assertThat(two.get("/questions/settings")).isEqualTo(one.get("/questions/settings")));
  }

  static Instance either(int number) {
    return number % 2 == 0 ? one : two;
  }

  /** Has the model begin a stream, with which the test goes on. */
  static CompletableFuture<HttpServerResponse> nextStream() {
    CompletableFuture<HttpServerResponse> stream = new CompletableFuture<>();
    MODEL.behaviour = response -> stream.complete(StubServer.beginStream(response));
    return stream;
  }

  static JsonNode usage(String more) {
    LocalDate today = LocalDate.ofInstant(now, ZoneOffset.UTC);
    return one.get("/questions/usage?from=" + today + "&to=" + today + more).json();
  }

  static void eventually(ThrowingRunnable check) {
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(check);
  }

  private static Instance instance(String name) {
    return new Instance(
        MODEL
            .settings()
            .with("kafka.bootstrap.servers", broker.address())
            .with("topics.partitions", "2")
            .with("state.dir", folder.resolve(name).toString())
            .with("auth.storefront", "storefront")
            .with("auth.auditor", "auditor")
            .with("auth.editor", "editor")
            .with("auth.model", "program,other-program")
            .with("qa.key", KEY)
            .with("qa.backup.url", BACKUP.settings().text("qa.url"))
            .with("qa.backup.model", "spare")
            .with("qa.origins", ORIGIN)
            .with("qa.proxies", "127.0.0.1"),
        () -> now);
  }
}
