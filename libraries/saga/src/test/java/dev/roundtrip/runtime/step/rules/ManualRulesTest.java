package dev.roundtrip.runtime.step.rules;

import static dev.roundtrip.runtime.step.rules.Given.Input.AFTER_GAVE_UP;
import static dev.roundtrip.runtime.step.rules.Given.Input.BEFORE_DONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.BEFORE_GAVE_UP;
import static dev.roundtrip.runtime.step.rules.Given.Input.PROMPT;
import static dev.roundtrip.runtime.step.rules.Given.Input.RECORD;
import static dev.roundtrip.runtime.step.rules.Given.Input.RETRY;
import static dev.roundtrip.runtime.step.rules.Given.Input.SETTLE;
import static dev.roundtrip.runtime.step.rules.Given.Input.TIME_UP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Terms.Capture;
import dev.roundtrip.schemas.Terms.Mode;
import org.junit.jupiter.api.Test;

class ManualRulesTest {
  private static Given transfer(Given.Input... history) {
    return Given.payment(Mode.TRANSFER, Capture.CHECKOUT, history);
  }

  @Test
  void aTransferWaitsForItsRecordAndIgnoresPrompts() {
    transfer()
        .when(BEFORE_DONE)
        .then(Phase.AWAITING, Milestone.AWAITED)
        .when(PROMPT)
        .then(Phase.AWAITING)
        .when(RECORD)
        .then(Phase.DONE, Milestone.DONE);
  }

  @Test
  void aTransferThatIsRecordedTooLateIsOwedOnce() {
    Given step = transfer(BEFORE_DONE).when(TIME_UP).then(Phase.CLOSED, Milestone.FAILED);
    assertThat(step.progress.cause().reason()).isEqualTo(Failure.NOT_PAID);

    step.when(RECORD).then(Phase.STUCK, Milestone.LATE_EFFECT_FOUND, Milestone.UNDO_FAILED);
    step.when(SETTLE).then(Phase.CLOSED, Milestone.UNDO_SETTLED).when(RECORD).then(Phase.CLOSED);
  }

  @Test
  void recordedMoneyIsRefundedByAPersonWhileTheStockGoesBack() {
    Given step =
        transfer(BEFORE_DONE, RECORD).when(AFTER_GAVE_UP).then(Phase.STUCK, Milestone.UNDO_FAILED);
    assertThat(step.events).extracting(Event::signal).containsExactly(Signal.GAVE_UP);

    step.when(RETRY).then(Phase.STUCK, Milestone.UNDO_RETRIED, Milestone.UNDO_FAILED);
    assertThat(step.rules.nextCall(step.progress, 0)).isEmpty();
  }

  @Test
  void aPaidOrderWaitsForNobodyWhicheverIsReadFirst() {
    Given.payment(Mode.PAID, Capture.CHECKOUT)
        .when(BEFORE_DONE)
        .then(Phase.AWAITING)
        .when(RECORD)
        .then(Phase.DONE, Milestone.DONE);
    Given.payment(Mode.PAID, Capture.CHECKOUT)
        .when(RECORD)
        .then(Phase.RECORDED)
        .when(BEFORE_DONE)
        .then(Phase.DONE, Milestone.DONE);
  }

  @Test
  void aRecordThatComesAfterTheStockWasRefusedIsOwedOnceTheOrderEnds() {
    Given.payment(Mode.PAID, Capture.CHECKOUT, BEFORE_GAVE_UP, RECORD)
        .when(Given.Input.ORDER_ENDED)
        .then(Phase.STUCK, Milestone.FAILED, Milestone.LATE_EFFECT_FOUND, Milestone.UNDO_FAILED);
  }
}
