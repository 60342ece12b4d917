package dev.roundtrip.payment.provider;

import static dev.roundtrip.schemas.Context.PAYMENT_ID;
import static dev.roundtrip.schemas.Context.REFUND_ID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Outcome.Done;
import dev.roundtrip.runtime.step.Outcome.Open;
import dev.roundtrip.runtime.step.Outcome.Pending;
import dev.roundtrip.runtime.step.Outcome.Refused;
import dev.roundtrip.runtime.step.Outcome.Skipped;
import dev.roundtrip.runtime.step.Outcome.Undone;
import dev.roundtrip.runtime.step.Outcome.Unknown;
import dev.roundtrip.sandbox.Sandbox;
import dev.roundtrip.sandbox.rig.Contract;
import dev.roundtrip.sandbox.rig.Job;
import dev.roundtrip.sandbox.rig.Rig;
import dev.roundtrip.schemas.Failure;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What every payment step must do. {@code STRIPE_TEST_KEY} adds Stripe's test mode. */
@ParameterizedClass
@MethodSource("targets")
class PaymentContractTest extends Contract {
  private static final String VISA = "pm_card_visa";

  @Parameter Target where;

  static List<Target> targets() {
    return targets("STRIPE");
  }

  @BeforeParameterizedClassInvocation
  static void connect(Target to) {
    connect(
        to,
        Sandbox::payments,
        StripePayments::from,
        rig ->
            to == Target.TEST_MODE
                ? testMode("payment", "STRIPE", "[sr]k_test_.+")
                : Rig.settings("payment", rig.url()));
  }

  @Test
  void nothingIsChargedForAnAmountOfZero() {
    assertThat(Job.withoutGoods(step).prepare()).isEqualTo(new Skipped());
  }

  @Test
  void preparingChargesNothing() {
    Job job = Job.paying(step, VISA).prepared().prepared();

    assertThat(job.lookUp()).isInstanceOf(Open.class);
    assertThat(sandbox().ledger("charges", job)).isEmpty();
  }

  @Test
  void aRepeatedChargeIsOneChargeEvenAfterKeysExpire() {
    Job job = Job.paying(step, VISA).done();
    Outcome paid = new Done(Map.of(PAYMENT_ID, job.reference(PAYMENT_ID)));

    assertThat(List.of(job.execute(), job.lookUp(), job.abandon())).containsOnly(paid);
    sandbox().advance("25h");
    assertThat(job.execute()).isEqualTo(paid);
    assertThat(sandbox().ledger("charges", job))
        .extracting(charge -> charge.path("id").asText())
        .containsExactly(job.reference(PAYMENT_ID));
  }

  @ParameterizedTest
  @CsvSource({
    "pm_card_chargeDeclined, generic_decline",
    "pm_card_visa_chargeDeclined, generic_decline",
    "pm_card_visa_chargeDeclinedInsufficientFunds, insufficient_funds",
    "pm_card_chargeDeclinedExpiredCard, expired_card",
    "pm_card_chargeDeclinedProcessingError, processing_error",
    "pm_card_authenticationRequired, authentication_required"
  })
  void aDeclineNamesItsCauseAndIsFinal(String method, String code) {
    Job job = Job.paying(step, method).prepared();

    assertThat(job.execute()).isEqualTo(new Refused(Failure.DECLINED, code));
    assertThat(List.of(job.execute(), job.lookUp(), job.abandon()))
        .extracting("reason")
        .containsOnly(Failure.DECLINED);
    assertThat(job.compensate()).isEqualTo(new Undone(Map.of()));
    assertThat(sandbox().ledger("charges", job)).isEmpty();
  }

  @Test
  void anAbandonedPaymentCannotBeChargedLater() {
    Job job = Job.paying(step, VISA).prepared();

    assertThat(List.of(job.abandon(), job.abandon(), job.execute(), job.lookUp()))
        .containsOnly(new Refused(Failure.REFUSED, "canceled"));
    assertThat(sandbox().ledger("charges", job)).isEmpty();
  }

  @Test
  void undoingAChargeThatNeverRanBarsIt() {
    Job job = Job.paying(step, VISA).prepared();

    assertThat(job.compensate()).isEqualTo(new Undone(Map.of()));
    assertThat(job.execute()).isInstanceOf(Refused.class);
  }

  @Test
  void aChargeIsRefundedOnceWhateverTheAttemptOrTheDelay() {
    Job job = Job.paying(step, VISA).done();
    Outcome refunded = job.compensate();

    assertThat(refunded).isEqualTo(new Undone(Map.of(REFUND_ID, job.reference(REFUND_ID))));
    assertThat(List.of(job.compensate(), job.lookUp(), job.retried().compensate(), job.execute()))
        .containsOnly(refunded);
    sandbox().advance("25h");
    assertThat(job.compensate()).isEqualTo(refunded);
    assertThat(refunds(job)).containsExactly("succeeded");
  }

  @Test
  void aPendingRefundIsNeitherFailedNorMadeAgain() {
    Job job = Job.paying(step, "pm_card_pendingRefund").done();

    assertThat(job.compensate()).isInstanceOf(Pending.class);
    assertThat(job.retried().compensate()).isInstanceOfAny(Pending.class, Undone.class);
    letTimePass();
    patiently().until(job::lookUp, Undone.class::isInstance);
    assertThat(refunds(job)).containsExactly("succeeded");
  }

  @Test
  void aRefundThatFailsLaterIsListedAndOnlyANewAttemptMakesAnother() {
    Job job = Job.paying(step, "pm_card_refundFail").done();
    String before = failedSince("").cursor();

    assertThat(job.compensate()).isInstanceOf(Undone.class);
    letTimePass();
    Feed.Page page =
        patiently().until(() -> failedSince(before), it -> it.orderIds().contains(job.orderId()));
    assertThat(failedSince(page.cursor()).orderIds()).doesNotContain(job.orderId());
    assertThat(job.lookUp()).isInstanceOf(Done.class);
    assertThat(job.compensate()).isInstanceOf(Refused.class);

    sandbox().advance("25h");
    assertThat(job.compensate())
        .isEqualTo(new Refused(Failure.REFUSED, "expired_or_canceled_card"));
    assertThat(refunds(job)).containsExactly("failed");
    assertThat(job.retried().compensate()).isInstanceOf(Undone.class);
    assertThat(refunds(job)).hasSize(2);
  }

  @Test
  void moreFailedRefundsThanFitAPageAreAllListed() {
    sandbox().advance("1m");
    String before = failedSince("").cursor();
    List<Job> jobs =
        Stream.generate(() -> Job.paying(step, "pm_card_refundFail").done()).limit(105).toList();
    jobs.forEach(Job::compensate);
    letTimePass();

    assertThat(failedSince(before).orderIds())
        .containsExactlyInAnyOrderElementsOf(jobs.stream().map(Job::orderId).toList());
  }

  @Test
  void aDisputedChargeCannotBeRefunded() {
    sandbox();

    assertThat(Job.paying(step, "pm_card_createDispute").done().compensate())
        .isEqualTo(new Refused(Failure.REFUSED, "charge_disputed"));
  }

  @ParameterizedTest
  @CsvSource({
    "500, JPY, 500",
    "500, USD, 500",
    "500, ISK, 50000",
    "5000, UGX, 500000",
    "500000, MGA, 5000",
    "50000, HUF, 50000",
    "5120, KWD, 5120"
  })
  void theProvidersLedgerShowsItsOwnUnits(long minorUnits, String currency, long inLedger) {
    Rig sandbox = sandbox();
    Job job = Job.paying(step, VISA, minorUnits, currency).done();

    assertThat(sandbox.ledger("charges", job))
        .extracting(charge -> charge.path("amount") + " " + charge.path("currency").asText())
        .containsExactly(inLedger + " " + currency);
  }

  @Test
  void anAmountThatWouldHaveToBeRoundedIsRefused() {
    assertThat(Job.paying(step, VISA, 500_050, "MGA").prepare())
        .isEqualTo(new Refused(Failure.REFUSED, "invalid_charge_amount"));
  }

  @Test
  void aChargeWhoseAnswerIsLostIsFoundByLooking() {
    sandbox().faults("{'charge': {'mode': 'loseAnswer'}}");
    Job job = Job.paying(step, VISA).prepared();
    CompletableFuture<Outcome> lost = job.startExecuting();

    patiently().until(job::lookUp, Done.class::isInstance);
    assertThat(lost.getNow(new Unknown(""))).isInstanceOf(Unknown.class);
    assertThat(job.compensate()).isInstanceOf(Undone.class);
  }

  @Test
  void aRefundWhoseAnswerIsLostIsNotMadeAgain() {
    sandbox().faults("{'refund': {'mode': 'loseAnswer'}}");
    Job job = Job.paying(step, VISA).done();
    var unused = job.startCompensating();
    patiently().until(() -> !refunds(job).isEmpty());
    sandbox().advance("25h");

    assertThat(job.compensate()).isInstanceOf(Undone.class);
    assertThat(refunds(job)).containsExactly("succeeded");
  }

  @Test
  void anOutageIsNoDecline() {
    sandbox().faults("{'charge': {'mode': 'down'}, 'lookup': {'mode': 'down'}}");
    Job job = Job.paying(step, VISA).prepared();

    assertThat(List.of(job.execute(), job.lookUp(), job.abandon(), job.compensate()))
        .containsOnly(new Unknown("http_503"));
    sandbox().faults("{}");
    assertThat(job.execute()).isInstanceOf(Done.class);
  }

  @Test
  void aRefusedRefundLeavesTheChargeAndANewAttemptCanSucceed() {
    sandbox().faults("{'refund': {'mode': 'refuse'}}");
    Job job = Job.paying(step, VISA).done();

    assertThat(job.compensate()).isEqualTo(new Refused(Failure.REFUSED, "charge_not_refundable"));
    assertThat(job.lookUp()).isInstanceOf(Done.class);
    sandbox().faults("{}");
    assertThat(job.retried().compensate()).isInstanceOf(Undone.class);
    assertThat(refunds(job)).containsExactly("succeeded");
  }

  @Test
  void aRefusedChargeIsADeclineEvenOnceTheFaultIsCleared() {
    sandbox().faults("{'charge': {'mode': 'refuse'}}");
    Job job = Job.paying(step, VISA).prepared();

    assertThat(job.execute()).isEqualTo(new Refused(Failure.DECLINED, "generic_decline"));
    sandbox().faults("{}");
    sandbox().advance("25h");
    assertThat(job.execute()).extracting("reason").isEqualTo(Failure.DECLINED);
  }

  private static List<String> refunds(Job job) {
    return sandbox().ledger("refunds", job).stream()
        .map(refund -> refund.path("status").asText())
        .toList();
  }

  private static Feed.Page failedSince(String cursor) {
    return step.feed().orElseThrow().since(cursor).toCompletableFuture().join();
  }
}
