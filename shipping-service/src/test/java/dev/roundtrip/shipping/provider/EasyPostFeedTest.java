package dev.roundtrip.shipping.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.sandbox.rig.Job;
import dev.roundtrip.sandbox.rig.Rig;
import dev.roundtrip.schemas.Context;
import io.vertx.core.http.HttpServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How scans are found, on a sandbox whose clock each test moves. */
class EasyPostFeedTest {
  @TempDir Path data;
  @AutoClose Rig rig;
  @AutoClose Host host;
  private Step step;
  private String cursor = "";

  @BeforeEach
  void start() {
    rig = new Rig(data);
    host = Host.listen(Rig.settings("shipping", rig.url()), 0);
    step = EasyPostShipping.from(host);
  }

  @Test
  void theDailySweepReachesALabelOfLastWeek() {
    Job rejected = Job.shipping(step, "94105").done();
    rejected.compensate();
    assertThat(readAfter("6d")).isEmpty();

    rig.carrier(rejected, "void", "rejected");

    assertThat(readAfter("1d")).containsExactly(rejected.orderId());
  }

  @Test
  void eachScanIsNamedOnceAndAParcelThatIsLateIsFoundWithinADay() {
    Job quick = Job.shipping(step, "94105").done();
    Job late = Job.shipping(step, "94105").done();
    assertThat(readAfter("3d")).isEmpty();

    rig.carrier(quick, "scan", "in_transit");
    assertThat(readAfter("5m")).containsExactly(quick.orderId());
    assertThat(readAfter("5m")).isEmpty();
    rig.carrier(quick, "scan", "return_to_sender");
    assertThat(readAfter("40d")).containsExactly(quick.orderId());

    rig.carrier(late, "scan", "delivered");
    assertThat(readAfter("1h")).isEmpty();
    assertThat(readAfter("23h")).containsExactly(late.orderId());
    assertThat(readAfter("24h")).isEmpty();
  }

  @Test
  void aSweepThatTheRateLimitCutsShortGoesOnWhereItStopped() {
    Step inProcess = rig.sandbox.shipping();
    List<Job> parcels =
        Stream.generate(() -> Job.shipping(inProcess, "94105").done()).limit(260).toList();
    rig.carrier(parcels.get(0), "scan", "delivered");
    rig.carrier(parcels.get(259), "scan", "delivered");
    rig.ok("PUT", "/sandbox/limit", "{'requestsPerSecond': 3}");
    List<String> named = new CopyOnWriteArrayList<>();

    await()
        .ignoreExceptions()
        .until(() -> named.addAll(readAfter("1ms")) && named.contains(parcels.get(0).orderId()));

    assertThat(named).containsExactly(parcels.get(259).orderId(), parcels.get(0).orderId());
  }

  @Test
  void aWebhookIsGenuineOnlyWithItsSecretAndNamesTheShipment() {
    List<Map.Entry<String, byte[]>> heard = new CopyOnWriteArrayList<>();
    HttpServer receiver =
        host.vertx()
            .createHttpServer()
            .requestHandler(
                request ->
                    request.bodyHandler(
                        body -> {
                          String header = request.getHeader("X-Hmac-Signature");
                          heard.add(Map.entry(header, body.getBytes()));
                          request.response().end();
                        }))
            .listen(0, "127.0.0.1")
            .await();
    rig.ok(
        "PUT",
        "/sandbox/webhook",
        "{'provider': 'easypost', 'secret': 'sécret', 'url': 'http://127.0.0.1:%d/'}"
            .formatted(receiver.actualPort()));
    Job job = Job.shipping(step, "94105").done();

    rig.carrier(job, "scan", "out_for_delivery");
    await().until(() -> !heard.isEmpty());

    String header = heard.get(0).getKey();
    byte[] body = heard.get(0).getValue();
    EasyPostWebhooks ours = new EasyPostWebhooks(List.of("old", "sécret"));
    assertThat(ours.genuine(header, body)).isTrue();
    assertThat(ours.genuine(header, "{}".getBytes(UTF_8))).isFalse();
    assertThat(new EasyPostWebhooks(List.of("old")).genuine(header, body)).isFalse();
    assertThat(EasyPostWebhooks.shipmentIn(Json.read(body, JsonNode.class)))
        .hasValue(job.reference(Context.SHIPMENT_ID));
  }

  private List<String> readAfter(String pause) {
    rig.advance(pause);
    Feed.Page page = step.feed().orElseThrow().since(cursor).toCompletableFuture().join();
    cursor = page.cursor();
    return page.orderIds();
  }
}
