package dev.roundtrip.sandbox;

import static dev.roundtrip.schemas.Context.SHIPMENT_ID;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.sandbox.rig.Job;
import dev.roundtrip.sandbox.rig.OnOneSandbox;
import dev.roundtrip.sandbox.rig.Rig;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sandbox's own routes. */
class SandboxTest extends OnOneSandbox {

  @Test
  void faultsAreReplacedAsAWhole() {
    rig.faults("{'charge': {'mode': 'hang'}}");
    rig.faults("{'void': {'mode': 'loseAnswer', 'rate': 0.5}}");

    assertThat(rig.ok("GET", "/sandbox/faults", "").toString().replace('"', '\''))
        .isEqualTo("{'void':{'mode':'loseAnswer','latencyMs':0,'rate':0.5}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          PUT  | faults | {'charges': {}}                  | charges
          PUT  | faults | {'charge': {'mode': 'slow'}}     | charge.mode
          PUT  | faults | {'label': {'rate': 2}}           | label.rate
          PUT  | faults | {'answer': {'latencyMs': -1}}    | answer.latencyMs
          PUT  | limit  | {'requestsPerSecond': 'many'}    | requestsPerSecond
          POST | clock  | {'advance': '-1h'}               | advance
          """)
  void aMistakeIsNamedAndChangesNothing(String method, String route, String body, String field) {
    rig.faults("{'refund': {'mode': 'down'}}");
    HttpResponse<byte[]> response = rig.send(method, "/sandbox/" + route, body);

    assertThat(response.statusCode()).isEqualTo(400);
    assertThat(new String(response.body(), UTF_8)).contains("\"field\":\"" + field + "\"");
    assertThat(rig.ok("GET", "/sandbox/faults", "").has("refund")).isTrue();
  }

  @Test
  void aRateAffectsItsShareOfCalls() {
    rig.faults("{'charge': {'mode': 'refuse', 'rate': 0.25}}");

    assertThat(payments(2000).map(Job::execute).filter(Outcome.Refused.class::isInstance).count())
        .isBetween(350L, 650L);
  }

  @Test
  void thousandsOfSlowCallsWaitAtOnceAndAllReachTheLedger() {
    int before = rig.ok("GET", "/sandbox/ledger", "").path("charges").size();
    rig.faults("{'charge': {'latencyMs': 200}}");
    List<CompletableFuture<Outcome>> calls = payments(3000).map(Job::startExecuting).toList();

    assertThat(calls).map(CompletableFuture::join).hasOnlyElementsOfType(Outcome.Done.class);
    assertThat(rig.ok("GET", "/sandbox/ledger", "").path("charges")).hasSize(before + 3000);
  }

  @Test
  void aHangingChargeHasNoEffect() {
    rig.faults("{'charge': {'mode': 'hang'}}");
    Job job = payments(1).findFirst().orElseThrow();

    assertThat(job.startExecuting()).isNotDone();
    assertThat(rig.ledger("charges", job)).isEmpty();
  }

  @Test
  void onlyAStandingLabelCanBeScanned() {
    Job job = Job.shipping(rig.sandbox.shipping(), "94105").prepared();
    String scan = "/sandbox/labels/" + job.reference(SHIPMENT_ID) + "/scan";

    assertThat(rig.send("POST", scan, "").statusCode()).isEqualTo(404);
    job.execute();
    job.compensate();
    assertThat(rig.send("POST", scan, "").statusCode()).isEqualTo(409);
  }

  @Test
  void aParcelIsScannedUntilItIsDeliveredAndOnlyASubmittedVoidIsDecided() {
    Job job = Job.shipping(rig.sandbox.shipping(), "94105").done();
    String label = "/sandbox/labels/" + job.reference(SHIPMENT_ID);

    assertThat(rig.send("POST", label + "/void", "{'status': 'rejected'}").statusCode())
        .isEqualTo(409);
    assertThat(rig.send("POST", label + "/scan", "{'status': 'lost'}").statusCode()).isEqualTo(400);
    rig.carrier(job, "scan", "delivered");
    assertThat(rig.ok("POST", label + "/scan", "").path("tracking").asText())
        .isEqualTo("delivered");
    assertThat(rig.send("POST", label + "/scan", "{'status': 'in_transit'}").statusCode())
        .isEqualTo(409);
  }

  @Test
  void theBooksOutliveTheSandbox(@TempDir Path folder) {
    JsonNode ledger;
    try (Rig first = new Rig(folder)) {
      Job.paying(first.sandbox.payments(), "pm_card_visa").done().compensate();
      Job.shipping(first.sandbox.shipping(), "94105").done();
      first.sandbox.books().countModelCall();
      ledger = first.ok("GET", "/sandbox/ledger", "");
    }
    try (Rig second = new Rig(folder)) {
      assertThat(second.ok("GET", "/sandbox/ledger", "")).isEqualTo(ledger);
      assertThat(ledger.findValues("orderId")).hasSize(3);
      assertThat(ledger.path("modelCalls").asInt()).isOne();
    }
  }

  @Test
  void booksInUseAreOneClearError() {
    assertThatThrownBy(() -> Sandbox.open(rig.host, data))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("--data");
  }

  private static Stream<Job> payments(int count) {
    return Stream.generate(() -> Job.paying(rig.sandbox.payments(), "pm_card_visa").prepared())
        .limit(count);
  }
}
