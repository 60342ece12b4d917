package dev.roundtrip.payment.provider;

import static dev.roundtrip.schemas.Context.PAYMENT_ID;
import static dev.roundtrip.schemas.Context.REFUND_ID;
import static dev.roundtrip.schemas.Terms.Capture.CHECKOUT;
import static dev.roundtrip.schemas.Terms.Capture.DISPATCH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Outcome.Authorised;
import dev.roundtrip.runtime.step.Outcome.Done;
import dev.roundtrip.runtime.step.Outcome.Open;
import dev.roundtrip.runtime.step.Outcome.Pending;
import dev.roundtrip.runtime.step.Outcome.Refused;
import dev.roundtrip.runtime.step.Outcome.Skipped;
import dev.roundtrip.runtime.step.Outcome.Undone;
import dev.roundtrip.runtime.step.Outcome.Unknown;
import dev.roundtrip.sandbox.Sandbox;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.rig.Contract;
import dev.roundtrip.sandbox.rig.Job;
import dev.roundtrip.sandbox.rig.Rig;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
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
  private static final Duration HALF_AN_HOUR = Duration.ofMinutes(30);
  private static final Duration THREE_DAYS = Duration.ofDays(3);
  private static final Refused CANCELLED = new Refused(Failure.REFUSED, "canceled");

  @Parameter Target where;
  private final Feed feed = step.feed().orElseThrow();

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
  void theListingHasEachChargeAndItsRefunds() {
    Instant from = SteadyClock.now();
    Job job = Job.paying(step, "pm_card_visa").done();
    job.compensate();

    Listing.Page books = listed(from, job);

    String id = job.reference(Context.PAYMENT_ID);
    assertThat(books.effects()).map(Listing.Effect::id).containsExactly(id);
    assertThat(books.changes())
        .singleElement()
        .matches(
            it -> it.effectId().equals(id) && it.refunded() == books.effects().get(0).amount());
    assertThat(listed(from.plusSeconds(3600), job).effects()).isEmpty();
  }

  @Test
  void theListingHasADeclinedPayment() {
    Instant from = SteadyClock.now();
    Job job = Job.paying(step, "pm_card_chargeDeclined").prepared();
    job.execute();

    assertThat(listed(from, job).effects())
        .map(Listing.Effect::state)
        .containsExactly(Listing.State.UNDONE);
  }

  @Test
  void theListingHasADisputeHoweverShortTheGap() {
    Instant from = SteadyClock.now();
    Job job = Job.paying(step, VISA).done();
    sandbox().play(job, "dispute", "");

    assertThat(listed(from, job).changes())
        .map(Listing.Change::effectId)
        .containsExactly(job.reference(PAYMENT_ID));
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
    assertCannotBePaid(job);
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
    String before = changedSince("").cursor();

    assertThat(job.compensate()).isInstanceOf(Undone.class);
    letTimePass();
    Feed.Page page =
        patiently().until(() -> changedSince(before), it -> it.orderIds().contains(job.orderId()));
    assertThat(changedSince(page.cursor()).orderIds()).doesNotContain(job.orderId());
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
    String before = changedSince("").cursor();
    List<Job> jobs =
        Stream.generate(() -> Job.paying(step, "pm_card_refundFail").done()).limit(105).toList();
    jobs.forEach(Job::compensate);
    letTimePass();

    assertThat(changedSince(before).orderIds())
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

  @Test
  void aBuyerMayTryCardAfterCard() {
    Job job = Job.awaitingBuyer(step, CHECKOUT, HALF_AN_HOUR);
    Map<String, String> payment = Map.of(PAYMENT_ID, job.reference(PAYMENT_ID));
    assertThat(job.clientSecret()).startsWith(job.reference(PAYMENT_ID) + "_secret_");
    assertThat(job.lookUp()).isEqualTo(new Open(payment));

    for (String method : List.of("pm_card_chargeDeclined", "pm_card_authenticationRequired")) {
      sandbox().pay(job, method);
      assertThat(job.lookUp()).isEqualTo(new Open(payment));
    }
    sandbox().play(job, "complete", "");
    assertThat(List.of(job.lookUp(), job.abandon(), job.capture())).containsOnly(new Done(payment));
    assertThat(sandbox().ledger("charges", job)).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"pm_card_authenticationRequired", "pm_konbini", "pm_card_visa"})
  void barringStopsAChallengeAVoucherAndAnAuthorisation(String method) {
    Job job = Job.awaitingBuyer(step, DISPATCH, THREE_DAYS);
    sandbox().pay(job, method);

    assertThat(List.of(job.abandon(), job.lookUp(), job.capture())).containsOnly(CANCELLED);
    assertThat(job.compensate()).isEqualTo(new Undone(Map.of()));
    assertThat(sandbox().ledger("charges", job)).isEmpty();
  }

  @Test
  void tooManyAttemptsEndThePayment() {
    Job job = Job.awaitingBuyer(step, DISPATCH, HALF_AN_HOUR);
    IntStream.range(0, 10).forEach(i -> sandbox().pay(job, "pm_card_chargeDeclined"));

    assertThat(job.lookUp()).extracting("reason").isEqualTo(Failure.DECLINED);
  }

  @ParameterizedTest
  @CsvSource({"30, false", "90, true"})
  void konbiniIsOfferedOnlyIfItFitsAndEndsWithTheBuyersTime(int minutes, boolean offered) {
    Job job = Job.awaitingBuyer(step, DISPATCH, Duration.ofMinutes(minutes));
    Bank bank = sandbox().sandbox.bank();
    Payment payment = bank.find(job.reference(PAYMENT_ID)).orElseThrow();

    assertThat(payment.offersKonbini()).isEqualTo(offered);
    if (offered) {
      assertThat(Duration.ofMillis(payment.voucherExpiresAt() - bank.now()))
          .isBetween(Duration.ofMinutes(minutes - 5), Duration.ofMinutes(minutes + 1));
    }
  }

  @Test
  void aBuyerAtTheTillCannotBeBarredAndIsRefunded() {
    Job job = Job.awaitingBuyer(step, DISPATCH, THREE_DAYS);
    sandbox().pay(job, "pm_konbini");
    sandbox().play(job, "till", "");

    assertThat(job.abandon()).isInstanceOf(Open.class);
    assertThat(job.compensate()).isEqualTo(new Unknown("not_cancelled"));
    sandbox().play(job, "complete", "");
    assertThat(job.abandon()).isInstanceOf(Done.class);
    assertThat(job.compensate()).isInstanceOfAny(Pending.class, Undone.class);
    letTimePass();
    assertThat(job.lookUp()).isInstanceOf(Undone.class);
    assertThat(refunds(job)).containsExactly("succeeded");
  }

  @Test
  void anAuthorisationSaysWhenItLapsesAndIsCapturedOnce() {
    Job job = Job.paying(step, VISA).capturingAtDispatch().prepared();
    Outcome held = job.execute();

    assertThat(((Authorised) held).lapsesAt()).isAfter(Instant.now().plus(Duration.ofDays(4)));
    assertThat(List.of(job.execute(), job.lookUp())).containsOnly(held);
    assertThat(List.of(job.capture(), job.capture(), job.lookUp(), job.abandon()))
        .hasOnlyElementsOfType(Done.class);
    assertThat(sandbox().ledger("charges", job)).hasSize(1);
  }

  @Test
  void aDeclinedAuthorisationIsFinal() {
    Job job = Job.paying(step, "pm_card_chargeDeclined").capturingAtDispatch().prepared();

    assertThat(job.execute()).isEqualTo(new Refused(Failure.DECLINED, "generic_decline"));
    assertCannotBePaid(job);
  }

  @Test
  void undoingAnAuthorisationFreesItAndRefundsNothing() {
    Job job = authorised();

    assertThat(job.compensate()).isEqualTo(new Undone(Map.of()));
    assertThat(job.capture()).isEqualTo(CANCELLED);
    assertThat(statuses("authorisations", job)).containsExactly("released");
    assertThat(refunds(job)).isEmpty();
  }

  @Test
  void aLapsedAuthorisationIsNamedAndCannotBeCaptured() {
    Job job = authorised();
    String before = changedSince("").cursor();
    sandbox().advance("169h");

    assertThat(changedSince(before).orderIds()).contains(job.orderId());
    assertThat(List.of(job.lookUp(), job.capture()))
        .containsOnly(new Refused(Failure.REFUSED, "authorisation_lapsed"));
  }

  @Test
  void aRefusedCaptureIsFinalAndAnOutageIsNot() {
    Job job = authorised();
    sandbox().faults("{'capture': {'mode': 'down'}}");
    assertThat(job.capture()).isEqualTo(new Unknown("http_503"));
    assertThat(job.lookUp()).isInstanceOf(Authorised.class);

    sandbox().faults("{'capture': {'mode': 'refuse'}}");
    assertThat(job.capture()).isEqualTo(new Refused(Failure.REFUSED, "charge_expired_for_capture"));
    sandbox().faults("{}");
    assertThat(job.capture()).isEqualTo(CANCELLED);
  }

  @Test
  void aCaptureWhoseAnswerIsLostIsFoundByBarring() {
    Job job = authorised();
    sandbox().faults("{'capture': {'mode': 'loseAnswer'}}");
    var unused = job.startCapturing();
    patiently().until(() -> !sandbox().ledger("charges", job).isEmpty());

    assertThat(job.abandon()).isInstanceOf(Done.class);
  }

  @Test
  void refundsAreCompleteAtWhatWasCaptured() {
    Job job = authorised();
    Bank bank = sandbox().sandbox.bank();
    bank.capture(bank.find(job.reference(PAYMENT_ID)).orElseThrow(), 300L);
    sandbox().play(job, "refund", "{'amount': 100}");

    assertThat(List.of(job.lookUp(), job.capture(), job.abandon()))
        .hasOnlyElementsOfType(Done.class)
        .allSatisfy(found -> assertThat(found.references()).containsEntry("capturedInPart", "300"));
    assertThat(List.of(job.compensate(), job.lookUp())).hasOnlyElementsOfType(Undone.class);
    assertThat(job.lookUp().references()).containsEntry("capturedInPart", "300");
    assertThat(sandbox().ledger("refunds", job))
        .map(refund -> refund.path("amount").asInt())
        .containsExactly(100, 200);
  }

  @Test
  void theFeedStartsAfreshFromAnotherFeedsCursor() {
    Job paid = Job.awaitingBuyer(step, CHECKOUT, HALF_AN_HOUR);
    sandbox().pay(paid, VISA);
    String another =
        where == Target.IN_PROCESS ? "{\"from\":9999999999,\"unread\":[],\"mark\":\"\"}" : "evt_9";

    assertThat(changedSince(another).orderIds()).contains(paid.orderId());
  }

  @Test
  void theFeedNamesWhatOthersDidAndNoPlainChargeOrDecline() {
    sandbox().advance("1m");
    String before = changedSince("").cursor();
    Job.paying(step, VISA).done();
    Job.paying(step, "pm_card_chargeDeclined").prepared().execute();
    authorised();
    Job declined = Job.awaitingBuyer(step, CHECKOUT, HALF_AN_HOUR);
    Job paid = Job.awaitingBuyer(step, CHECKOUT, HALF_AN_HOUR);
    Job held = Job.awaitingBuyer(step, DISPATCH, HALF_AN_HOUR);
    Job freed = authorised();
    sandbox().pay(declined, "pm_card_chargeDeclined");
    sandbox().pay(paid, VISA);
    sandbox().pay(held, VISA);
    sandbox().play(freed, "cancel", "");

    Feed.Page page = changedSince(before);
    assertThat(page.orderIds())
        .containsExactlyInAnyOrder(paid.orderId(), held.orderId(), freed.orderId());
    assertThat(changedSince(page.cursor()).orderIds()).isEmpty();
  }

  @Test
  void eachPartIsRefundedOnceAndTheCheckoutGetsWhatTheRulesLeaveIt() {
    Job job = Job.paying(step, VISA, 5000, "ISK").done();
    Job first = job.refund(3, 2000);
    Job second = job.refund(4, 2000);
    assertThat(first.lookUp()).isInstanceOf(Done.class);

    Outcome refunded = first.compensate();
    assertThat(List.of(first.compensate(), first.lookUp(), first.retried().compensate()))
        .containsOnly(refunded)
        .hasOnlyElementsOfType(Undone.class);
    assertThat(second.lookUp()).isInstanceOf(Done.class);
    assertThat(second.compensate()).isInstanceOf(Undone.class).isNotEqualTo(refunded);
    assertThat(job.reducedTo(700).knowing(job.facts()).compensate()).isInstanceOf(Undone.class);

    assertThat(job.facts()).isEqualTo(Facts.ofPayment(5000, Set.of(), Set.of()));
    assertThat(job.refund(3, 1).compensate()).isEqualTo(refused("amount_differs"));
    assertThat(refundsByPart(job)).containsExactly("r3 200000", "r4 200000", "- 70000");
  }

  @Test
  void aPartsRefundWhoseAnswerIsLostIsMadeOnceAfterTheKeysHaveExpired() {
    Job job = Job.paying(step, VISA).done();
    Job part = job.refund(3, 100);
    sandbox().faults("{'refund': {'mode': 'loseAnswer'}}");
    var unused = part.startCompensating();
    patiently().until(() -> !refunds(job).isEmpty());
    sandbox().faults("{}");
    sandbox().advance("25h");

    assertThat(part.compensate()).isInstanceOf(Undone.class);
    assertThat(refundsByPart(job)).containsExactly("r3 100");
  }

  @Test
  void aPartsFailedRefundIsMadeAgainOnlyByANewAttempt() {
    sandbox();
    Job job = Job.paying(step, "pm_card_refundFail").done();
    Job part = job.refund(3, 100);
    part.compensate();
    letTimePass();

    assertThat(part.lookUp()).isInstanceOf(Done.class);
    assertThat(part.compensate()).isEqualTo(refused("expired_or_canceled_card"));
    assertThat(refunds(job)).hasSize(1);
    part.retried().compensate();
    assertThat(refundsByPart(job)).containsExactly("r3 100", "r3 100");
  }

  @Test
  void aRefundByHandOrADisputeIsNamedAndFoundAndNothingIsPaidOnOlderFacts() {
    sandbox().advance("1m");
    Job job = Job.paying(step, VISA).done();
    Job part = job.refund(3, 100);
    String cursor = changedSince("").cursor();

    for (List<String> act :
        List.of(
            List.of("refund", "{'amount': 50}"),
            List.of("dispute", "{'amount': 200}"),
            List.of("dispute", "{'status': 'lost'}"),
            List.of("dispute", "{'status': 'won'}"))) {
      sandbox().play(job, act.get(0), act.get(1));
      Feed.Page page = changedSince(cursor);
      cursor = page.cursor();
      assertThat(page.orderIds()).contains(job.orderId());
      assertThat(List.of(part.compensate(), part.lookUp()))
          .containsOnly(new Outcome.Found(job.facts()));
      part.knowing(job.facts());
    }

    assertThat(job.facts().refunds()).map(Facts.Refund::amount).containsExactly(50L);
    assertThat(job.facts().disputes())
        .map(it -> it.amount() + " " + it.verdict())
        .containsExactly("200 WON");
    assertThat(part.compensate()).isInstanceOf(Undone.class);
    assertThat(refundsByPart(job)).containsExactly("- 50", "r3 100");
    assertThat(changedSince(cursor).orderIds()).doesNotContain(job.orderId());
  }

  @Test
  void aPartNeverFreesAnAuthorisationAndAReducedAmountIsCaptured() {
    Job job = authorised();
    Job part = job.reducedTo(100).asRefund(3);

    assertThat(part.compensate()).isEqualTo(refused("not_captured"));
    assertThat(job.reducedTo(400).capture()).isInstanceOf(Done.class);
    assertThat(job.facts().taken()).isEqualTo(400);
  }

  @Test
  void aRefundThatWouldNeedRoundingIsRefused() {
    sandbox();
    Job job = Job.paying(step, VISA, 500_000, "MGA").done();

    assertThat(job.refund(3, 10_050).compensate()).isEqualTo(refused("invalid_amount"));
    assertThat(refunds(job)).isEmpty();
  }

  private static Refused refused(String code) {
    return new Refused(Failure.REFUSED, code);
  }

  private static List<String> refundsByPart(Job job) {
    return sandbox().ledger("refunds", job).stream()
        .map(refund -> refund.path("part").asText("-") + " " + refund.path("amount"))
        .toList();
  }

  private static void assertCannotBePaid(Job job) {
    String pay = "/sandbox/payments/" + job.reference(PAYMENT_ID) + "/pay";
    assertThat(sandbox().send("POST", pay, "{'paymentMethod': 'pm_card_visa'}").statusCode())
        .isEqualTo(409);
  }

  private static Job authorised() {
    Job job = Job.paying(step, VISA).capturingAtDispatch().prepared();
    assertThat(job.execute()).isInstanceOf(Authorised.class);
    return job;
  }

  private static List<String> refunds(Job job) {
    return statuses("refunds", job);
  }

  private static List<String> statuses(String list, Job job) {
    return sandbox().ledger(list, job).stream()
        .map(entry -> entry.path("status").asText())
        .toList();
  }

  private Feed.Page changedSince(String cursor) {
    return feed.since(cursor).toCompletableFuture().join();
  }
}
