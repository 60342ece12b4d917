package dev.roundtrip.order.webhooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundtrip.api.orders.WebhookStatus;
import dev.roundtrip.avro.OrderNotice;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.TestTopology;
import dev.roundtrip.schemas.Topics;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A receiver over real HTTP, while the worker's clock is the test's to move. */
class WebhookWorkerTest {
  private final Vertx vertx = Vertx.vertx();
  private final List<String> received = new CopyOnWriteArrayList<>();
  private volatile Consumer<HttpServerResponse> answer = response -> {};
  private Stage<WebhookWorker> stage;
  private TestTopology service;

  @BeforeEach
  void start(@TempDir Path state) {
    int port =
        vertx
            .createHttpServer()
            .requestHandler(
                request -> {
                  received.add(request.getHeader("webhook-id"));
                  answer.accept(request.response());
                  request.response().end();
                })
            .listen(0, "127.0.0.1")
            .await()
            .actualPort();
    Settings settings =
        Settings.of(
            Map.of("webhooks.url", "http://127.0.0.1:" + port, "webhooks.secret", "a".repeat(32)));
    Receiver sender = new Receiver(vertx, settings);
    stage = WebhookWorker.stage(TestTopology.KAFKA, 1, () -> sender);
    service = new TestTopology(state, List.of(stage));
  }

  @AfterEach
  void stop() {
    service.close();
    vertx.close().await();
  }

  @Test
  void afterA410NothingIsSentUntilItIsResumed() {
    answer = response -> response.setStatusCode(410);
    notify("A");
    awaitStatus(new WebhookStatus(1, true, false));
    answer = response -> {};
    notify("B");
    service.pass(Duration.ofMinutes(2));
    assertThat(service.ask(stage, WebhookWorker::status))
        .isEqualTo(new WebhookStatus(2, true, false));

    service.ask(stage, WebhookWorker::resumeSending);

    awaitStatus(new WebhookStatus(0, false, false));
    assertThat(received).containsExactlyInAnyOrder("msg_A", "msg_A", "msg_B");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void retryAfterHoldsBackEveryNotice(boolean asDate) {
    answer =
        response ->
            response
                .setStatusCode(503)
                .putHeader(
                    "Retry-After",
                    asDate
                        ? DateTimeFormatter.RFC_1123_DATE_TIME.format(
                            ZonedDateTime.now(ZoneOffset.UTC).plusSeconds(120))
                        : "120");
    notify("A");
    awaitStatus(new WebhookStatus(1, false, true));
    answer = response -> {};
    notify("B");
    service.pass(Duration.ofSeconds(80));
    assertThat(service.ask(stage, WebhookWorker::status))
        .isEqualTo(new WebhookStatus(2, false, true));
    assertThat(received).containsExactly("msg_A");

    service.pass(Duration.ofSeconds(41));

    awaitStatus(new WebhookStatus(0, false, false));
  }

  @Test
  void oneOrdersGrowingBackOffHoldsUpNoOther() {
    answer = response -> response.setStatusCode(502);
    notify("A");
    for (int tries = 1; tries < 4; tries++) {
      awaitStatus(new WebhookStatus(1, false, true));
      service.pass(Duration.ofMillis(1300L << (tries - 1)));
    }
    awaitStatus(new WebhookStatus(1, false, true));

    service.pass(Duration.ofSeconds(2));

    assertThat(service.ask(stage, WebhookWorker::status).throttled()).isFalse();
    assertThat(received).hasSize(4);
  }

  @Test
  void aNoticeThatIsReadAgainIsNotSentAgainButOneOnANewTopicIs() {
    notify("A");
    notify("B");
    awaitStatus(new WebhookStatus(0, false, false));

    read(new OrderNotice("msg_A", "A", TestTopology.START, "{}"), 0);
    read(new OrderNotice("msg_C", "C", TestTopology.START.plusSeconds(60), "{}"), 0);

    awaitStatus(new WebhookStatus(0, false, false));
    assertThat(received).containsExactlyInAnyOrder("msg_A", "msg_B", "msg_C");
  }

  @Test
  void anOrdersLargeBacklogIsStoredApartAndSentInTurn() {
    List<String> ids = List.of("msg_1", "msg_2", "msg_3", "msg_4");
    answer = response -> response.setStatusCode(410);
    notify("A");
    awaitStatus(new WebhookStatus(1, true, false));
    ids.forEach(
        id ->
            read(
                new OrderNotice(id, "A", TestTopology.START, "x".repeat(150_000)),
                10 + ids.indexOf(id)));
    List<String> apart = service.ask(stage, worker -> worker.overflowOf("A"));
    assertThat(apart).containsExactly("msg_3", "msg_4");
    answer = response -> {};

    service.ask(stage, WebhookWorker::resumeSending);

    awaitStatus(new WebhookStatus(0, false, false));
    assertThat(received).endsWith("msg_A", "msg_1", "msg_2", "msg_3", "msg_4");
  }

  private void read(OrderNotice notice, long offset) {
    service.ask(
        stage,
        worker -> {
          worker.take(notice, offset);
          return offset;
        });
  }

  private void notify(String orderId) {
    service.send(
        Topics.ORDER_NOTICES,
        orderId,
        new OrderNotice("msg_" + orderId, orderId, TestTopology.START, "{}"));
  }

  private void awaitStatus(WebhookStatus expected) {
    await()
        .pollInSameThread()
        .atMost(Duration.ofSeconds(30))
        .until(() -> service.ask(stage, WebhookWorker::status), expected::equals);
  }
}
