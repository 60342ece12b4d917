package dev.roundtrip.runtime.step.rules;

import static dev.roundtrip.runtime.step.rules.GivenOrder.CHECKOUT;
import static dev.roundtrip.runtime.step.rules.GivenOrder.DONE;
import static dev.roundtrip.runtime.step.rules.GivenOrder.GONE;
import static dev.roundtrip.runtime.step.rules.GivenOrder.LOST;
import static dev.roundtrip.runtime.step.rules.GivenOrder.OPEN;
import static dev.roundtrip.runtime.step.rules.GivenOrder.REFUSED;
import static dev.roundtrip.runtime.step.rules.GivenOrder.UNDONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.avro.ParcelCheckRequested;
import dev.roundtrip.avro.VoidRequested;
import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.schemas.Context;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LabelRulesTest {
  private static final VoidRequested VOID = new VoidRequested("ann");
  private static final ParcelCheckRequested CHECK = new ParcelCheckRequested();

  @Test
  void aRefusedSecondLabelLeavesTheRestAsItWas() {
    GivenOrder order = GivenOrder.labelledAtPacking().pack(3).answer(3, OPEN, DONE).given();

    order.pack(5).answer(5, OPEN, REFUSED).then("shipping.5 STARTED", "shipping.5 FAILED");

    assertThat(order.runs.all())
        .map(Run::phase)
        .containsExactly(Phase.SKIPPED, Phase.DONE, Phase.CLOSED);
    assertThat(order.work(3).key()).isNotEqualTo(order.work(5).key());
  }

  @Test
  void voidingTheCheckoutsLabelIsOnlyANoteAndIsNotDoneAgain() {
    GivenOrder order = GivenOrder.labelled().onParcel(1, VOID).thenCalls(CHECKOUT);
    assertThat(order.work(1).reference(Context.SHIPMENT_ID)).isEqualTo("shp");

    order.answer(1, UNDONE).then("shipping.1 UNDONE").cancel().then("shipping FAILED 5000");
  }

  @Test
  void aListedVoidNeedsALookUnlessThisStepHasVoidedThatLabel() {
    GivenOrder order =
        GivenOrder.labelled()
            .pack(3)
            .answer(3, new Outcome.Open(Map.of(Context.SHIPMENT_ID, "second")), DONE);
    assertThat(missedVoids(order)).containsExactly("shp", "second");

    assertThat(missedVoids(order.onParcel(3, VOID).answer(3, UNDONE))).containsExactly("shp");
    assertThat(missedVoids(order.onParcel(1, VOID).answer(1, UNDONE))).isEmpty();
    assertThat(missedVoids(GivenOrder.labelled().cancel().answer(CHECKOUT, UNDONE))).isEmpty();
  }

  private static Stream<String> missedVoids(GivenOrder order) {
    return Stream.of("shp", "second", "unknown")
        .filter(label -> order.runs.mayHaveMissed(new Listing.Change("A", label, "void", 0)));
  }

  @Test
  void aWholeCancellationWaitsUntilNoLabelIsLiveOrInDoubt() {
    GivenOrder.labelledAtPacking()
        .pack(3)
        .answer(3, OPEN, DONE)
        .pack(5)
        .answer(5, OPEN)
        .given()
        .cancel()
        .answer(3, UNDONE)
        .then("shipping.5 FAILED", "shipping.3 UNDONE")
        .answer(5, DONE, REFUSED)
        .then("shipping.5 LATE_EFFECT_FOUND", "shipping.5 UNDO_FAILED no")
        .settle(5, "phoned")
        .answer(5, DONE)
        .then("shipping.5 RefundSettled", "shipping FAILED 5000");
  }

  @Test
  void aParcelThatHasGoneRefusesTheWholeCancellationAndTheOrderGoesOn() {
    GivenOrder.labelledAtPacking()
        .pack(3)
        .answer(3, OPEN, DONE)
        .pack(5)
        .answer(5, OPEN, DONE)
        .given()
        .cancel()
        .answer(3, GONE)
        .answer(5, UNDONE)
        .then("shipping.3 CANCEL_REFUSED", "shipping.5 UNDONE", "shipping CANCEL_REFUSED 5000")
        .pack(9)
        .answer(9, OPEN)
        .then("shipping.9 STARTED");
  }

  @Test
  void aRefusalWaitsForAStuckVoidWhichAsksAPerson() {
    GivenOrder.labelledAtPacking()
        .pack(3)
        .answer(3, OPEN, DONE)
        .pack(5)
        .answer(5, OPEN, DONE)
        .given()
        .cancel()
        .answer(3, GONE)
        .answer(5, REFUSED)
        .then("shipping.3 CANCEL_REFUSED", "shipping.5 UNDO_FAILED no")
        .settle(5, "phoned")
        .answer(5, DONE)
        .then("shipping.5 RefundSettled", "shipping CANCEL_REFUSED 5000");
  }

  @Test
  void aParcelThatHasGoneCannotRefuseAFailure() {
    GivenOrder.labelledAtPacking()
        .pack(3)
        .answer(3, OPEN, DONE)
        .given()
        .paymentFails()
        .answer(3, GONE)
        .pack(5)
        .then("shipping.3 UNDO_FAILED irreversible", "shipping.5 FAILED");
  }

  @Test
  void aVoidThatIsRejectedLaterAsksAPersonAndNeverDispatches() {
    GivenOrder.labelled()
        .onParcel(1, VOID)
        .answer(1, UNDONE)
        .given()
        .prompt()
        .answer(1, GONE)
        .retry(1)
        .answer(1, GONE)
        .then(
            "shipping.1 UNDO_FAILED irreversible",
            "shipping.1 UNDO_RETRIED",
            "shipping.1 UNDO_FAILED irreversible");
  }

  @Test
  void aCheckIsAnsweredOnlyByALookThatWasSentAfterIt() {
    GivenOrder.labelled()
        .prompt()
        .onParcel(1, CHECK)
        .answerOldReview(1, DONE)
        .then()
        .answer(1, LOST, DONE)
        .then("shipping.1 ParcelStillHere")
        .thenCalls(1)
        .onParcel(1, CHECK)
        .answer(1, GONE)
        .then("shipping.1 ParcelScanned");
  }

  @Test
  void aCheckFailsIfTheCarrierCannotBeRead() {
    GivenOrder.labelled()
        .onParcel(1, CHECK)
        .answer(1, LOST)
        .timeUp(1)
        .answer(1, DONE)
        .then("shipping.1 ParcelCheckFailed");
  }

  @Test
  void eachNewScanIsToldOnceUpToTheLast() {
    GivenOrder.labelled()
        .prompt()
        .answer(1, scan(Facts.IN_TRANSIT))
        .prompt()
        .answer(1, scan(Facts.IN_TRANSIT))
        .then("shipping.1 ParcelScanned")
        .prompt()
        .answer(1, scan(Facts.DELIVERED))
        .then("shipping.1 ParcelScanned")
        .prompt()
        .thenCalls(1);
  }

  @Test
  void aLabelThatWasOnlyCheckedIsStillTheCheckoutsToVoid() {
    GivenOrder order = GivenOrder.labelled().onParcel(1, CHECK).answer(1, DONE).given();

    order.cancel().thenCalls(1).answer(CHECKOUT, UNDONE).then("shipping UNDONE 5000");

    assertThat(order.runs.label("1")).map(Progress::phase).contains(Phase.UNDONE);
  }

  private static Outcome scan(String status) {
    return new Outcome.Found(Facts.ofScan(status));
  }
}
