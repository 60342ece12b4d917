package dev.roundtrip.runtime.step.rules;

import static dev.roundtrip.runtime.step.rules.GivenOrder.CHECKOUT;
import static dev.roundtrip.runtime.step.rules.GivenOrder.DONE;
import static dev.roundtrip.runtime.step.rules.GivenOrder.LOST;
import static dev.roundtrip.runtime.step.rules.GivenOrder.REFUSED;
import static dev.roundtrip.runtime.step.rules.GivenOrder.UNDONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.avro.CaptureRequested;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.schemas.Part;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RefundRulesTest {
  private static final int PROVIDER = Part.PROVIDER.number();
  private static final Outcome NOTHING_NEW = found(5000, Set.of(), Set.of());

  @Test
  void aWholeCancellationRefundsWhatThePartsLeaveEvenIfTheyAreOpenOrStuck() {
    GivenOrder.charged()
        .refund(3, 1000)
        .refund(4, 1000)
        .refund(5, 2000)
        .answer(3, UNDONE)
        .answer(4, REFUSED)
        .then("payment.3 UNDONE 1000", "payment.4 UNDO_FAILED 1000 no")
        .cancel()
        .answer(CHECKOUT, UNDONE)
        .answer(5, UNDONE)
        .then("payment UNDONE 1000", "payment.5 UNDONE 2000");
  }

  @Test
  void aRefundOfMoreThanIsLeftIsNeverAskedFor() {
    GivenOrder.charged()
        .refund(3, 2000)
        .refund(4, 2000)
        .refund(5, 2000)
        .then("payment.5 UNDO_FAILED 2000 exceeds_balance")
        .retry(5)
        .answer(5, DONE)
        .thenCalls(5, Operation.LOOK_UP)
        .answer(5, DONE)
        .then("payment.5 UNDO_RETRIED 2000", "payment.5 UNDO_FAILED 2000 exceeds_balance")
        .settle(5, "bank")
        .answer(5, DONE)
        .cancel()
        .then("payment.5 RefundSettled 1000", "payment NOTHING_TO_UNDO");
  }

  @Test
  void aPartThatTheWholeRefundOvertookIsCoveredByIt() {
    GivenOrder order =
        GivenOrder.charged().cancel().refund(3, 1000).then("payment.3 NOTHING_TO_UNDO 1000");

    assertThat(order.work(CHECKOUT).known()).isNull();
    order.answer(CHECKOUT, UNDONE).then("payment UNDONE 5000");
  }

  @Test
  void aPartBeforeTheCaptureLowersItAndOneDuringItIsRefunded() {
    GivenOrder.authorised()
        .refund(3, 1000)
        .onCheckout(new CaptureRequested("ann"))
        .refund(5, 500)
        .thenCalls(5)
        .answer(CHECKOUT, DONE)
        .answer(5, UNDONE)
        .then("payment.3 REDUCED 1000", "payment TAKEN 4000", "payment.5 UNDONE 500");
  }

  @Test
  void aPartThatWaitsForARefusedCaptureRefundsNothing() {
    GivenOrder.authorised()
        .onCheckout(new CaptureRequested("ann"))
        .refund(5, 500)
        .answer(CHECKOUT, REFUSED)
        .then("payment FAILED 5000", "payment.5 NOTHING_TO_UNDO 500");
  }

  @Test
  void anAuthorisationThatIsReducedToNothingIsReleased() {
    GivenOrder.authorised()
        .refund(3, 5000)
        .onCheckout(new CaptureRequested("ann"))
        .thenCalls(CHECKOUT, Operation.ABANDON)
        .answer(CHECKOUT, REFUSED)
        .then("payment.3 REDUCED 5000", "payment TAKEN");
  }

  @Test
  void aReductionIsRefundedIfSomebodyCapturedAllOfThePayment() {
    GivenOrder.authorised()
        .refund(3, 1000)
        .given()
        .prompt()
        .answer(CHECKOUT, NOTHING_NEW, DONE)
        .answer(3, UNDONE)
        .then("payment TAKEN 5000", "payment.3 UNDONE 1000");
  }

  @Test
  void aCaptureByHandOfLessThanIsOwedFailsTheOrderAndIsRefunded() {
    GivenOrder order = GivenOrder.authorised().refund(3, 1000).given().prompt();

    order
        .answer(CHECKOUT, found(3000, Set.of(), Set.of()), DONE)
        .then("payment FAILED 4000", "payment LATE_EFFECT_FOUND 3000")
        .answer(CHECKOUT, UNDONE)
        .then("payment UNDONE 3000");

    assertThat(order.runs.checkout().cause().code()).isEqualTo("captured_in_part");
  }

  @Test
  void whatIsCapturedByHandBeyondWhatIsOwedIsRefunded() {
    GivenOrder.authorised()
        .refund(3, 1000)
        .refund(4, 1000)
        .given()
        .prompt()
        .answer(CHECKOUT, found(4500, Set.of(), Set.of()), DONE)
        .answer(3, UNDONE)
        .answer(4, UNDONE)
        .then("payment TAKEN 4500", "payment.3 UNDONE 1000", "payment.4 UNDONE 500");
  }

  @Test
  void whatIsDueIsLoweredAndWhatWasRecordedAsksAPerson() {
    GivenOrder.due()
        .refund(3, 1000)
        .onCheckout(new PaymentRecorded("ann", "cash"))
        .refund(5, 500)
        .settle(5, "bank")
        .cancel()
        .settle(CHECKOUT, "bank")
        .then(
            "payment.3 REDUCED 1000",
            "payment TAKEN 4000",
            "payment.5 UNDO_FAILED 500 undo_by_hand",
            "payment.5 RefundSettled 500",
            "payment UNDO_FAILED 3500 undo_by_hand",
            "payment RefundSettled 3500");
  }

  @Test
  void aRefundByHandStopsAnOpenPartAndIsCountedOnceIfItWasTheSameMoney() {
    stoppedByHand()
        .settle(3, "same")
        .answer(3, DONE)
        .then("payment.3 RefundSettled 500")
        .cancel()
        .answer(CHECKOUT, UNDONE)
        .then("payment UNDONE 3000");
  }

  @Test
  void aRetrySaysThatARefundByHandWasOtherMoney() {
    stoppedByHand()
        .retry(3)
        .answer(3, DONE)
        .thenCalls(3, Operation.COMPENSATE)
        .answer(3, UNDONE)
        .cancel()
        .answer(CHECKOUT, UNDONE)
        .then("payment.3 UNDO_RETRIED 2000", "payment.3 UNDONE 2000", "payment UNDONE 1500");
  }

  @Test
  void aRetryThatKnewNothingOfARefundByHandPaysNothing() {
    GivenOrder.charged()
        .refund(3, 2000)
        .answer(3, REFUSED)
        .retry(3)
        .given()
        .answer(3, byHand(2000), DONE, DONE)
        .then("payment.0 RefundFound 2000", "payment.3 UNDO_FAILED 2000 refunded_by_hand");
  }

  @Test
  void aPartWhoseAnswerWasLostIsFoundMadeDespiteARefundByHand() {
    GivenOrder.charged()
        .refund(3, 2000)
        .answer(3, LOST)
        .given()
        .prompt()
        .answer(PROVIDER, byHand(500))
        .answer(3, UNDONE)
        .then("payment.0 RefundFound 500", "payment.3 UNDONE 2000");
  }

  @Test
  void aRefundByHandThatFollowsItsSettlementIsNotCountedAgain() {
    GivenOrder.charged()
        .refund(3, 2000)
        .answer(3, REFUSED)
        .settle(3, "re_1")
        .answer(3, DONE)
        .given()
        .prompt()
        .answer(PROVIDER, byHand(2000))
        .cancel()
        .answer(CHECKOUT, UNDONE)
        .then("payment UNDONE 3000");
  }

  @Test
  void aPartIsOwedAgainIfTheRefundByHandThatPaidItFails() {
    stoppedByHand()
        .settle(3, "same")
        .answer(3, DONE)
        .given()
        .prompt()
        .answer(PROVIDER, NOTHING_NEW)
        .then("payment.3 UNDO_FAILED 2000 failed_later", "payment.0 FoundRefundFailed 1500");
  }

  @Test
  void aWholeRefundShrinksByARefundByHandOnlyOnceItIsKnownNotToBeMade() {
    GivenOrder order = GivenOrder.charged().refund(3, 500).answer(3, UNDONE).cancel().given();
    order.answer(CHECKOUT, byHand(1000)).thenCalls(CHECKOUT, Operation.LOOK_UP);
    assertThat(order.work(CHECKOUT).context().amount()).isEqualTo(4500);

    order.answer(CHECKOUT, DONE, UNDONE).then("payment.0 RefundFound 1000", "payment UNDONE 3500");
  }

  @Test
  void aReviewThatFindsNothingNewLeavesNothingBehind() {
    assertThat(GivenOrder.charged().prompt().answer(PROVIDER, NOTHING_NEW).then().runs.parts())
        .isEqualTo(PartRuns.NONE);
    assertThat(
            GivenOrder.charged()
                .cancel()
                .prompt()
                .answer(PROVIDER, byHand(5000))
                .then()
                .runs
                .parts())
        .isEqualTo(PartRuns.NONE);
  }

  @Test
  void aDisputeHoldsRefundsBackUntilItIsWon() {
    GivenOrder.charged()
        .refund(3, 1000)
        .answer(3, disputed(Facts.Verdict.OPEN), DONE)
        .then("payment.0 DisputeOpened 5000 disputed", "payment.3 UNDO_DELAYED 1000 disputed")
        .thenCalls(3)
        .settle(PROVIDER, "too-soon")
        .then()
        .prompt()
        .answer(PROVIDER, disputed(Facts.Verdict.WON))
        .answer(3, UNDONE)
        .then("payment.0 DisputeWon 5000", "payment.3 UNDONE 1000");
  }

  @Test
  void aLostDisputeLeavesNothingToRefundAndIsOwedIfItIsWonAfterAll() {
    GivenOrder.charged()
        .prompt()
        .answer(PROVIDER, disputed(Facts.Verdict.LOST))
        .cancel()
        .then("payment.0 DisputeLost 5000 dispute_lost", "payment UNDO_DELAYED 5000 disputed")
        .settle(PROVIDER, "noted")
        .then("payment.0 DisputeSettled", "payment NOTHING_TO_UNDO")
        .prompt()
        .answer(PROVIDER, disputed(Facts.Verdict.WON))
        .settle(PROVIDER, "bank")
        .then("payment.0 DisputeWon 5000 surplus", "payment.0 SurplusSettled 5000");
  }

  @Test
  void aPartsRefundCanFailLater() {
    GivenOrder.charged()
        .refund(3, 1000)
        .answer(3, UNDONE)
        .given()
        .prompt()
        .answer(3, DONE)
        .then("payment.3 UNDO_FAILED 1000 failed_later");
  }

  private static GivenOrder stoppedByHand() {
    return GivenOrder.charged()
        .refund(3, 2000)
        .answer(3, byHand(1500))
        .thenCalls(3, Operation.LOOK_UP)
        .answer(3, DONE)
        .then("payment.0 RefundFound 1500", "payment.3 UNDO_FAILED 2000 refunded_by_hand");
  }

  private static Outcome byHand(long amount) {
    return found(5000, Set.of(new Facts.Refund("re_1", amount)), Set.of());
  }

  private static Outcome disputed(Facts.Verdict verdict) {
    return found(5000, Set.of(), Set.of(new Facts.Dispute("dp_1", 5000, verdict)));
  }

  private static Outcome found(long taken, Set<Facts.Refund> refunds, Set<Facts.Dispute> disputes) {
    return new Outcome.Found(Facts.ofPayment(taken, refunds, disputes));
  }
}
