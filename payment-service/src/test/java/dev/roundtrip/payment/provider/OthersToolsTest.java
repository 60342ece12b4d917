package dev.roundtrip.payment.provider;

import static dev.roundtrip.schemas.Context.REFUND_ID;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Outcome.Blocked;
import dev.roundtrip.runtime.step.Outcome.Done;
import dev.roundtrip.runtime.step.Outcome.Refused;
import dev.roundtrip.runtime.step.Outcome.Undone;
import dev.roundtrip.runtime.step.Outcome.Unknown;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.sandbox.rig.Job;
import dev.roundtrip.sandbox.rig.Rig;
import dev.roundtrip.schemas.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * We wrote both the adapter and the sandbox, so they could share a mistake. Here each meets a
 * counterpart that others wrote, on loopback.
 */
@Timeout(300)
class OthersToolsTest {
  private static final Path TOOLS = Path.of("target/node").toAbsolutePath();
  private static final Path INSTALLED = TOOLS.resolve("node_modules/.package-lock.json");

  @BeforeAll
  static void install() throws Exception {
    if (!Files.exists(INSTALLED)) {
      succeeds(
          new ProcessBuilder(
              "npm",
              "install",
              "--prefix=" + Files.createDirectories(TOOLS),
              "--ignore-scripts",
              "--no-audit",
              "--no-fund",
              "stripe@23.4.0",
              "stripe-stateful-mock@0.0.16"));
    }
  }

  @Test
  void stripesOwnNodeClientWorksAgainstTheSandbox(@TempDir Path data) throws Exception {
    try (Rig rig = new Rig(data)) {
      succeeds(node("stripe-client.cjs", Integer.toString(rig.host.port())));

      assertThat(rig.sandbox.ledger().charges()).isNotEmpty();
    }
  }

  @Test
  void theAdapterWorksAgainstStripeStatefulMock() throws Exception {
    Process mock = start(node("stateful-mock.cjs"));
    String url = mock.inputReader(UTF_8).readLine();
    try (Host host = Host.listen(Rig.settings("payment", url), 0);
        Host wrongKey = Host.listen(Rig.settings("payment", url, "payment.key", "pk_x"), 0)) {
      Step step = StripePayments.from(host);

      Job paid = Job.paying(step, "tok_visa").done();
      assertThat(List.of(paid.execute(), paid.lookUp())).hasOnlyElementsOfType(Done.class);
      Outcome refunded = paid.compensate();
      assertThat(List.of(refunded, paid.retried().compensate(), paid.lookUp()))
          .containsOnly(new Undone(Map.of(REFUND_ID, paid.reference(REFUND_ID))));

      assertThat(charge(step, "tok_chargeDeclined")).isEqualTo(declined("generic_decline"));
      assertThat(charge(step, "tok_chargeDeclinedExpiredCard")).isEqualTo(declined("expired_card"));
      assertThat(charge(step, "tok_chargeDeclinedInsufficientFunds"))
          .isEqualTo(declined("insufficient_funds"));
      assertThat(Job.paying(step, "tok_visa", 49, "USD").prepared().execute())
          .isEqualTo(new Refused(Failure.REFUSED, "amount_too_small"));
      assertThat(charge(step, "tok_429")).isInstanceOf(Blocked.class);
      assertThat(charge(step, "tok_500")).isInstanceOf(Unknown.class);
      assertThat(Job.paying(step, "tok_createDispute").done().compensate())
          .isEqualTo(new Refused(Failure.REFUSED, "charge_disputed"));
      assertThat(Job.paying(StripePayments.from(wrongKey), "tok_visa").prepare())
          .isInstanceOf(Blocked.class);
    } finally {
      mock.destroyForcibly();
    }
  }

  private static Outcome charge(Step step, String token) {
    return Job.paying(step, token).prepared().execute();
  }

  private static Outcome declined(String code) {
    return new Refused(Failure.DECLINED, code);
  }

  private static ProcessBuilder node(String script, String... arguments) {
    ProcessBuilder node = new ProcessBuilder("node", "src/test/node/" + script);
    node.command().addAll(List.of(arguments));
    node.environment().put("NODE_PATH", TOOLS.resolve("node_modules").toString());
    return node;
  }

  private static void succeeds(ProcessBuilder command) throws Exception {
    Process process = start(command.redirectErrorStream(true));
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  private static Process start(ProcessBuilder command) {
    try {
      return command.start();
    } catch (IOException notInstalled) {
      return abort("needs Node.js and npm, which .ci/run installs");
    }
  }
}
