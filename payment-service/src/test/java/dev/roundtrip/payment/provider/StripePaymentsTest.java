package dev.roundtrip.payment.provider;

import static dev.roundtrip.schemas.Context.PAYMENT_ID;
import static dev.roundtrip.schemas.Context.REFUND_ID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.step.Outcome.Blocked;
import dev.roundtrip.runtime.step.Outcome.Done;
import dev.roundtrip.runtime.step.Outcome.Pending;
import dev.roundtrip.runtime.step.Outcome.Refused;
import dev.roundtrip.runtime.step.Outcome.Undone;
import dev.roundtrip.runtime.step.Outcome.Unknown;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.rig.Contract;
import dev.roundtrip.sandbox.rig.Job;
import dev.roundtrip.sandbox.rig.OnOneSandbox;
import dev.roundtrip.sandbox.rig.Rig;
import dev.roundtrip.sandbox.rig.Script;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Order;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is particular to Stripe, beyond {@link PaymentContractTest}. */
class StripePaymentsTest extends OnOneSandbox {
  private static final String VISA = "pm_card_visa";
  private static final String INTENT = "GET /v1/payment_intents/pi_1";
  private static final String CONFIRM = "POST /v1/payment_intents/pi_1/confirm";
  private static final String CANCEL = "POST /v1/payment_intents/pi_1/cancel";
  private static final String REFUNDS = "GET /v1/refunds";

  @AutoClose final Script stripe = new Script();

  @Test
  void aWrongKeyMakesTheOrderWait() {
    assertThat(Job.paying(onSandbox("payment.key", "sk_test_wrong"), VISA).prepare())
        .isEqualTo(new Blocked("wrong_key", Duration.ofSeconds(5)));
  }

  @Test
  void aRateLimitMakesTheOrderWait() {
    Job job = Job.paying(onSandbox(), VISA).prepared();
    rig.ok("PUT", "/sandbox/limit", "{'requestsPerSecond': 0}");

    assertThat(List.of(job.execute(), job.lookUp(), job.abandon(), job.compensate()))
        .containsOnly(new Blocked("rate_limited", Duration.ofSeconds(1)));
    assertThat(rig.ok("GET", "/sandbox/limit", "").path("turnedAway").asInt()).isEqualTo(4);
    rig.reset();
    assertThat(job.execute()).isInstanceOf(Done.class);
  }

  @ParameterizedTest
  @CsvSource({
    "pm_card_visa, 49, amount_too_small",
    "pm_card_visa, 100000000, amount_too_large",
    "4242, 500, resource_missing"
  })
  void whatStripeWillNotTakeIsRefused(String method, long amount, String code) {
    assertThat(Job.paying(onSandbox(), method, amount, "USD").prepare())
        .isEqualTo(new Refused(Failure.REFUSED, code));
  }

  @ParameterizedTest
  @CsvSource({"pm_card_chargeDeclined", "pm_card_authenticationRequired"})
  void aDeclineIsReportedOnlyOnceTheIntentIsCancelled(String method) {
    Job job = Job.paying(onSandbox(), method).prepared();
    rig.faults("{'lookup': {'mode': 'down'}}");

    assertThat(job.execute()).isInstanceOf(Unknown.class);
    rig.reset();
    rig.advance("25h");
    assertThat(job.execute()).extracting("reason").isEqualTo(Failure.DECLINED);
    assertThat(rig.sandbox.books().get(job.reference(PAYMENT_ID), Payment.class))
        .map(Payment::status)
        .contains(Payment.Status.CANCELLED);
  }

  @Test
  void aReplayed500IsSettledByLooking() {
    Job job = Job.paying(onSandbox(), "pm_card_serverError").prepared();

    assertThat(job.execute()).isEqualTo(new Unknown("http_500"));
    assertThat(job.execute()).isInstanceOf(Done.class);
    assertThat(rig.ledger("charges", job)).hasSize(1);
  }

  @Test
  void silenceEndsAtTheTimeout() {
    Job job = Job.paying(onSandbox("payment.timeout", "300ms"), VISA);
    Contract.patiently().until(job::prepare, outcome -> !(outcome instanceof Unknown));
    rig.faults("{'charge': {'mode': 'hang'}}");

    assertThat(job.execute()).isEqualTo(new Unknown("timeout"));
  }

  @Test
  void anAnswerPastTwoMegabytesSettlesNothing() {
    Job job = scripted();
    String answer = intent("processing");
    String largest = answer + " ".repeat(2 * 1024 * 1024 - answer.length());
    stripe.on(CONFIRM, 200, largest + " ").on(INTENT, 200, largest);

    assertThat(job.execute()).isEqualTo(new Unknown("answer_too_large"));
    assertThat(job.lookUp()).isInstanceOf(Pending.class);
  }

  @Test
  void aPaymentInProcessIsPendingAndNeitherRefundedNorForgotten() {
    Job job = scripted();
    Pending pending = new Pending(Map.of(PAYMENT_ID, "pi_1"));
    stripe.on(CONFIRM, 200, intent("processing"));
    assertThat(job.execute()).isEqualTo(pending);

    stripe
        .on(INTENT, 200, intent("processing"))
        .on(CANCEL, 400, error("payment_intent_unexpected_state"))
        .on(INTENT, 200, intent("processing"));
    assertThat(job.compensate()).isEqualTo(pending);
  }

  @Test
  void aChargeThatBeatsItsCancellationIsFound() {
    Job job = scripted();
    stripe
        .on(INTENT, 200, intent("requires_confirmation"))
        .on(CANCEL, 400, error("payment_intent_unexpected_state"))
        .on(INTENT, 200, intent("succeeded"))
        .on(REFUNDS, 200, "{'data': []}");

    assertThat(job.abandon()).isInstanceOf(Done.class);
  }

  @Test
  void aChallengeThatComesAsASuccessIsCancelled() {
    Job job = scripted();
    stripe.on(CONFIRM, 200, intent("requires_action")).on(CANCEL, 200, intent("canceled"));

    assertThat(job.execute()).isEqualTo(new Refused(Failure.DECLINED, "authentication_required"));
  }

  @Test
  void aPartialRefundByHandLeavesTheRestToRefund() {
    Job job = scripted();
    stripe
        .on(INTENT, 200, intent("succeeded"))
        .on(REFUNDS, 200, "{'data': [{'id': 're_1', 'status': 'succeeded', 'amount': 200}]}")
        .on("POST /v1/refunds", 200, "{'id': 're_2', 'status': 'succeeded', 'amount': 300}");

    assertThat(job.compensate()).isEqualTo(new Undone(Map.of(REFUND_ID, "re_2")));
    assertThat(stripe.lastBody()).doesNotContain("&amount=");
  }

  @Test
  void aRefundByHandAtTheLastMomentCounts() {
    Job job = scripted();
    stripe
        .on(INTENT, 200, intent("succeeded"))
        .on(REFUNDS, 200, "{'data': []}")
        .on("POST /v1/refunds", 400, error("charge_already_refunded"))
        .on(REFUNDS, 200, "{'data': [{'id': 're_1', 'status': 'succeeded', 'amount': 500}]}");

    assertThat(job.compensate()).isEqualTo(new Undone(Map.of(REFUND_ID, "re_1")));
  }

  @Test
  void aPlainChargeThatStripeOnlyAuthorisesIsCancelled() {
    Job job = scripted();
    stripe.on(CONFIRM, 200, intent("requires_capture")).on(CANCEL, 200, intent("canceled"));

    assertThat(job.execute()).isInstanceOf(Refused.class);
  }

  @Test
  void anAuthorisationThatNamesNoDeadlineIsTakenToBeTheShortest() {
    Job job = scripted().capturingAtDispatch();
    stripe.on(
        INTENT,
        200,
        "{'id': 'pi_1', 'status': 'requires_capture', 'latest_charge': {'created': 0}}");

    assertThat(job.lookUp())
        .extracting("lapsesAt")
        .isEqualTo(Instant.EPOCH.plus(Duration.ofDays(4)));
  }

  @Test
  void answersThatSettleNothingAreNeverARefusal() {
    Job job = scripted();
    stripe
        .on(CONFIRM, 200, "<html>Welcome</html>")
        .on(CONFIRM, 400, "<html>Bad request</html>")
        .on(CONFIRM, 404, error("resource_missing"))
        .on(CONFIRM, 400, "{'error': {'type': 'api_error', 'code': 'Jo of 1 High St'}}")
        .on(CONFIRM, 400, error("testmode_charges_only"));

    assertThat(List.of(job.execute(), job.execute(), job.execute(), job.execute(), job.execute()))
        .containsExactly(
            new Unknown("malformed_answer"),
            new Unknown("http_400"),
            new Unknown("resource_missing"),
            new Unknown("http_400"),
            new Blocked("testmode_charges_only", Duration.ZERO));
  }

  @ParameterizedTest
  @CsvSource({"cus_1, true", "shopper-7, false"})
  void onlyStripesOwnCustomerIdsAreSent(String customer, boolean sent) {
    Order order = new Order("A", Job.mug(true), 500, "USD", "main", VISA, customer, null, null);
    stripe.on("POST /v1/payment_intents", 200, intent("requires_confirmation"));
    new Job(StripePayments.from(stripe.host("payment")), order).prepared();

    assertThat(stripe.lastBody().contains("customer=" + customer)).isEqualTo(sent);
  }

  @ParameterizedTest
  @CsvSource({"true", "false"})
  void onlyAnAbsentBuyerIsChargedOffSession(boolean absent) {
    Order.Payment payment = new Order.Payment(absent);
    Order order =
        new Order("A", Job.mug(true), 500, "USD", "main", VISA, "cus_1", null, null, payment);
    stripe
        .on("POST /v1/payment_intents", 200, intent("requires_confirmation"))
        .on(CONFIRM, 200, intent("succeeded"));
    new Job(StripePayments.from(stripe.host("payment")), order).done();

    assertThat(stripe.lastBody().contains("off_session=true")).isEqualTo(absent);
  }

  @Test
  void aConfirmationThatAnOlderReleaseSentWithOtherOptionsIsLookedUp() {
    Job job = scripted();
    stripe
        .on(CONFIRM, 400, "{'error': {'type': 'idempotency_error'}}")
        .on(INTENT, 200, intent("requires_action"))
        .on(CANCEL, 200, intent("canceled"));

    assertThat(job.execute()).isEqualTo(new Refused(Failure.DECLINED, "authentication_required"));
  }

  @ParameterizedTest
  @CsvSource({"sk_live_x, 23", "sk_test_x, 8"})
  void theDefaultRateSuitsTheKindOfKey(String key, int calls) {
    Step step = StripePayments.from(stripe.host(Settings.of(Map.of("payment.key", key))));

    assertThat(step.sandbox()).isFalse();
    assertThat(step.limits().callsPerSecond()).isEqualTo(calls);
  }

  @Test
  void aKeyThatCannotBeOneIsAnErrorThatDoesNotQuoteIt() {
    assertThatThrownBy(() -> onSandbox("payment.key", "sk_test_a\nsecret"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("payment.key")
        .hasMessageNotContaining("secret");
  }

  private Step onSandbox(String... settings) {
    return StripePayments.from(stripe.host(Rig.settings("payment", rig.url(), settings)));
  }

  private Job scripted() {
    stripe.on("POST /v1/payment_intents", 200, intent("requires_confirmation"));
    return Job.paying(StripePayments.from(stripe.host("payment")), VISA).prepared();
  }

  private static String intent(String status) {
    return "{'id': 'pi_1', 'amount_received': 500, 'status': '" + status + "'}";
  }

  private static String error(String code) {
    return "{'error': {'type': 'invalid_request_error', 'code': '" + code + "'}}";
  }
}
